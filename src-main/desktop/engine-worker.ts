// The engine's thread, so that SQLite and git never hold up the window.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads'
import { type Channel, serveApi } from '#shared/api/wire.ts'
import { openEngine } from '../engine/open.ts'
import type { WorkerRequest, WorkerSetup } from './engine-thread.ts'

function channelOver(port: MessagePort): Channel {
  return {
    send: (data) => port.postMessage(data),
    onMessage: (listener) => void port.on('message', listener),
    onClose: (listener) => void port.once('close', listener),
    close: () => port.close(),
  }
}

const { dataFolder } = workerData as WorkerSetup
const engine = await openEngine({ dataFolder, driveAll: true })

engine.onChange(({ type }) => type === 'raise' && parentPort?.postMessage(type))

// Requests that came while the engine was opening have waited in the port.
parentPort?.on('message', (request: WorkerRequest) => {
  if (request.type === 'serve') serveApi(channelOver(request.port), engine)
  // In a worker this ends the thread alone.
  else void engine.shutDown().then(() => process.exit())
})
