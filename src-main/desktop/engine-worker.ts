// The engine's thread, so that SQLite and git never hold up the window.
import { parentPort, workerData } from 'node:worker_threads'
import { serveApi } from '#shared/api/wire.ts'
import { openEngine } from '../engine/open.ts'
import { keepHeapSmall } from '../heap.ts'
import type { WorkerNews, WorkerRequest, WorkerSetup } from './engine-thread.ts'
import { channelOver } from './port-channel.ts'
import { followStanding } from './standing.ts'

async function main(): Promise<void> {
  keepHeapSmall()
  const { dataFolder } = workerData as WorkerSetup
  const engine = await openEngine({ dataFolder, driveAll: true })

  const tell = (news: WorkerNews): void => parentPort?.postMessage(news)
  engine.onChange(({ type }) => type === 'raise' && tell({ type }))
  followStanding(engine, (standing) => tell({ type: 'standing', standing }))

  // Requests that came while the engine was opening have waited in the port.
  parentPort?.on('message', (request: WorkerRequest) => {
    if (request.type === 'serve') serveApi(channelOver(request.port), engine)
    // In a worker this ends the thread alone.
    else void engine.shutDown().then(() => process.exit())
  })
}

// Not awaited: a top-level `await` in any entry point makes the bundler split the engine into a hundred files.
void main()
