// Owner-only local sockets that carry lines of JSON. For the engine and the bridge: a page cannot load this.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import os from 'node:os'
import path from 'node:path'
import type { Channel } from './api/wire.ts'

// macOS allows 104 bytes and Linux 108.
const LONGEST_SOCKET_PATH = 100

export interface Listener {
  close: () => void
}

function channelOver(socket: net.Socket): Channel {
  // A reset is followed by `close`, which is all that the owner needs to hear.
  socket.setEncoding('utf8').on('error', () => {})
  return {
    send: (data) => void socket.write(`${JSON.stringify(data)}\n`),
    onMessage(listener) {
      let partial = ''
      socket.on('data', (chunk: string) => {
        const lines = chunk.split('\n')
        lines[0] = partial + lines[0]
        partial = lines.pop() ?? ''
        try {
          for (const line of lines) listener(JSON.parse(line))
        } catch {
          socket.destroy()
        }
      })
    },
    onClose: (listener) => void socket.once('close', listener),
    close: () => socket.destroySoon(),
  }
}

/** Listens, then publishes the address in `addressFile`. The file outlives a killed process, so only a connection proves anything. */
export async function listenLocally(addressFile: string, onChannel: (channel: Channel) => void): Promise<Listener> {
  fs.mkdirSync(path.dirname(addressFile), { recursive: true, mode: 0o700 })
  const { address, leftover } = chooseAddress(addressFile)
  const open = new Set<net.Socket>()
  const server = net.createServer((socket) => {
    open.add(socket.once('close', () => open.delete(socket)))
    onChannel(channelOver(socket))
  })
  await once(server.listen(address), 'listening')
  if (leftover) fs.chmodSync(address, 0o600)
  fs.writeFileSync(`${addressFile}.new`, JSON.stringify({ socket: address }), { mode: 0o600 })
  fs.renameSync(`${addressFile}.new`, addressFile)
  return {
    close() {
      fs.rmSync(addressFile, { force: true })
      server.close()
      for (const socket of open) socket.destroySoon()
      if (leftover) fs.rmSync(leftover, { force: true, recursive: true })
    },
  }
}

function chooseAddress(addressFile: string): { address: string; leftover?: string } {
  if (process.platform === 'win32') return { address: `\\\\.\\pipe\\control-room-${randomUUID()}` }
  const beside = addressFile.replace(/\.json$/, '.sock')
  if (Buffer.byteLength(beside) <= LONGEST_SOCKET_PATH) {
    fs.rmSync(beside, { force: true })
    return { address: beside, leftover: beside }
  }
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'control-room-'))
  return { address: path.join(folder, 'sock'), leftover: folder }
}

/** Undefined when nobody listens there. */
export async function connectLocally(addressFile: string): Promise<Channel | undefined> {
  try {
    const { socket: address } = JSON.parse(fs.readFileSync(addressFile, 'utf8')) as { socket: string }
    const socket = net.connect(address)
    await once(socket, 'connect')
    return channelOver(socket)
  } catch {
    return undefined
  }
}
