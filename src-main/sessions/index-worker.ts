// The thread that holds the index, so that neither indexing nor a search keeps the engine waiting.
import { parentPort, workerData } from 'node:worker_threads'
import { createBirpc } from 'birpc'
import { errorText } from '#shared/problem.ts'
import { required } from '#shared/run/lookup.ts'
import { Indexer } from './indexer.ts'

const PAUSE_BETWEEN_CHANGES_MS = 200

export interface IndexSetup {
  file: string
  home: string
}

export interface IndexEvents {
  changed: () => void
}

export type IndexCalls = Omit<Indexer, 'close'> & { end: () => void }

const port = required(parentPort ?? undefined, 'a parent thread')
const { file, home } = workerData as IndexSetup
let announcing: NodeJS.Timeout | undefined

const indexer = new Indexer(file, home, () => {
  announcing ??= setTimeout(() => {
    announcing = undefined
    void engine.changed.asEvent()
  }, PAUSE_BETWEEN_CHANGES_MS)
})

const calls: IndexCalls = {
  catchUp: () => indexer.catchUp(),
  expect: (sessions) => indexer.expect(sessions),
  list: (count) => indexer.list(count),
  search: (query) => indexer.search(query),
  runStamps: () => indexer.runStamps(),
  documentStamps: (run) => indexer.documentStamps(run),
  putRun: (update) => indexer.putRun(update),
  removeRun: (run) => indexer.removeRun(run),
  end() {
    indexer.close()
    process.exit()
  },
}

const engine = createBirpc<IndexEvents, IndexCalls>(calls, {
  // SQLite's errors lose their message between threads.
  post: (data: { e?: unknown }) => port.postMessage(data.e ? { ...data, e: new Error(errorText(data.e)) } : data),
  on: (listener) => port.on('message', listener),
})
