import fs from 'node:fs'
import path from 'node:path'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { scratchFolder, writeProgram } from '../../e2e/support/scratch.ts'
import { findPinnedDsh, installPinnedDsh } from './pinned-dsh.ts'

const UNPACK = 'mkdir -p node_modules/@deepseek-ai/dsh/lib; touch node_modules/@deepseek-ai/dsh/lib/bin.js'
const FETCHED = `echo '{"name":"pnpm:progress","status":"fetched"}'`

let folder: string
let installerDoes: (script: string) => void
beforeEach(() => {
  folder = scratchFolder()
  const bin = scratchFolder()
  vi.stubEnv('DSH_CONTROL_ROOM_NODE', path.join(bin, 'node'))
  onTestFinished(() => void vi.unstubAllEnvs())
  installerDoes = (script) => writeProgram(path.join(bin, 'npx'), script)
})

const copies = (): string[] => fs.globSync('*/by-*', { cwd: folder })

test('progress is reported, and a second call installs nothing', async () => {
  installerDoes(`echo '{"name":"pnpm:stats","added":2}'; echo noise; ${FETCHED}; ${FETCHED}; ${UNPACK}`)
  const progress: string[] = []
  const script = await installPinnedDsh(folder, { onProgress: (done, total) => progress.push(`${done}/${total}`) })
  expect(progress).toEqual(['0/0', '1/2', '2/2'])

  installerDoes('exit 1')
  expect(await installPinnedDsh(folder)).toBe(script)
})

test('an install that fails half-way says why, and is not taken for a finished one', async () => {
  installerDoes(`${UNPACK}; echo '{"name":"pnpm","level":"error","err":{"message":"Offline"}}'; exit 1`)
  await expect(installPinnedDsh(folder)).rejects.toMatchObject({
    problems: [{ message: { params: { detail: 'Offline' } } }],
  })
  expect(findPinnedDsh(folder)).toBeUndefined()
  expect(copies()).toEqual([])
})

test('two installs at once end with one copy', async () => {
  installerDoes(UNPACK)
  const [first, second] = await Promise.all([installPinnedDsh(folder), installPinnedDsh(folder)])
  expect(second).toBe(first)
  expect(copies()).toHaveLength(1)
})

test('cancelling ends the installer itself, not only its shell', async () => {
  const heartbeat = path.join(folder, 'heartbeat')
  installerDoes(`trap 'rm ${heartbeat}; exit' TERM; touch ${heartbeat}; ${FETCHED}; sleep 20 & wait`)
  const cancel = new AbortController()
  const onProgress = (done: number): void => void (done > 0 && cancel.abort())
  await expect(installPinnedDsh(folder, { signal: cancel.signal, onProgress })).rejects.toMatchObject({
    name: 'AbortError',
  })
  expect(fs.existsSync(heartbeat)).toBe(false)
  expect(copies()).toEqual([])
})
