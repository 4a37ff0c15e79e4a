// The built desktop host inside a vitest test: a fake of Electron, with a real worker and the real engine.
import fs from 'node:fs'
import path from 'node:path'
import type { Worker } from 'node:worker_threads'
import { expect, onTestFinished, vi } from 'vitest'
import type { EngineClient } from '#shared/api/api.ts'
import type { DesktopApi } from '#shared/api/desktop.ts'
import { connectApi } from '#shared/api/wire.ts'
import { WINDOW_OPENED } from '../../src-main/desktop/launch-protocol.ts'
import { FakeElectron } from './fake-electron.ts'
import { scratchFolder } from './scratch.ts'

export function prepareApp() {
  const dataFolder = scratchFolder()
  vi.stubEnv('DSH_CONTROL_ROOM_HOME', dataFolder)
  vi.stubEnv('DSH_HOME', scratchFolder())
  // As the command line starts it, so that no login shell is asked.
  vi.stubEnv('DSH_CONTROL_ROOM_NODE', process.execPath)
  const printed = vi.spyOn(console, 'log').mockImplementation(() => {})
  const electron = new FakeElectron()
  const workers: Worker[] = []
  const noteWorker = (worker: Worker) => workers.push(worker)
  process.on('worker', noteWorker)
  onTestFinished(async () => {
    await electron.quit()
    process.off('worker', noteWorker)
    vi.restoreAllMocks()
    vi.unstubAllEnvs()
  })
  return { electron, workers, dataFolder, printed }
}

export async function openApp(switches: Record<string, string> = {}) {
  const prepared = prepareApp()
  prepared.electron.switches = switches
  await prepared.electron.launch()
  await expect.poll(() => prepared.printed).toHaveBeenCalledWith(WINDOW_OPENED)
  return { ...prepared, window: prepared.electron.windows[0]! }
}

export function connectPage(desktop: DesktopApi) {
  const closed = Promise.withResolvers<void>()
  let receive: (data: unknown) => void
  const client = connectApi({
    send: desktop.openChannel((data) => receive(data), closed.resolve),
    onMessage: (listener) => (receive = listener),
    onClose: (listener) => void closed.promise.then(listener),
    close() {},
  })
  return { ...client, closed: closed.promise }
}

export async function stageRun(page: EngineClient) {
  const workspace = scratchFolder()
  fs.writeFileSync(path.join(workspace, 'README.md'), '')
  await page.call('addWorkspace', { path: workspace, initialize: true })
  const text = JSON.stringify({ goal: 'Look', members: [{ name: 'ana' }], tasks: [{ id: 'a', title: 'Look' }] })
  return page.call('stageRun', { workspace, plan: { text } })
}
