import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { pretendPlatform } from '../e2e/support/platform.ts'
import { scratchFolder } from '../e2e/support/scratch.ts'
import { connectLocally, listenLocally } from './local-socket.ts'

async function startEcho(addressFile: string) {
  const greet = vi.fn()
  const listener = await listenLocally(addressFile, (channel) => {
    greet()
    channel.onMessage(channel.send)
  })
  onTestFinished(listener.close)
  return { greet, ...(JSON.parse(fs.readFileSync(addressFile, 'utf8')) as { socket: string }) }
}

async function echoOf(addressFile: string, data: unknown) {
  const channel = (await connectLocally(addressFile))!
  channel.send(data)
  return new Promise(channel.onMessage)
}

test('a socket is reached even where the data folder and the temporary one are both too deep for it', async () => {
  const deep = path.join(scratchFolder(), '很深'.repeat(20))
  vi.stubEnv('TMPDIR', deep)
  onTestFinished(() => void vi.unstubAllEnvs())
  const addressFile = path.join(deep, 'engine.json')
  const { socket } = await startEcho(addressFile)
  expect(Buffer.byteLength(socket)).toBeLessThan(104)
  expect(await echoOf(addressFile, '你好')).toBe('你好')
})

test('a Windows pipe serves only a caller who has read the address file', async () => {
  // Here the pipe's name makes a socket in the working folder.
  const [before, folder] = [process.cwd(), scratchFolder()]
  process.chdir(folder)
  onTestFinished(() => process.chdir(before))
  pretendPlatform('win32')
  const addressFile = path.join(folder, 'engine.json')
  const { socket, greet } = await startEcho(addressFile)
  expect(socket).toMatch(/^\\\\\.\\pipe\\/)

  await once(net.connect(socket).end('x'.repeat(36)).resume(), 'close')
  expect(greet).not.toHaveBeenCalled()
  expect(await echoOf(addressFile, '你好')).toBe('你好')
})
