// The thread that holds each repository's code index, so that neither indexing nor a search keeps the engine waiting.
import path from 'node:path'
import { parentPort, workerData } from 'node:worker_threads'
import { createBirpc } from 'birpc'
import type { CodeSearch } from '#shared/code.ts'
import { errorText } from '#shared/problem.ts'
import type { Checkout } from '../git/run-git.ts'
import { CodeIndex } from './code-index.ts'
import { dropUnused } from './unused.ts'

export interface CodeCalls {
  search: (file: string, checkout: Checkout, commit: string, query: string) => Promise<CodeSearch>
  end: () => void
}

const isClosed = workerData as Int32Array
const indexes = new Map<string, CodeIndex>()

const calls: CodeCalls = {
  search(file, checkout, commit, query) {
    const index = indexes.get(file) ?? new CodeIndex(file)
    if (!indexes.has(file)) dropUnused(path.dirname(file), indexes.set(file, index))
    return index.search(checkout, commit, query).catch((error: unknown) => {
      // SQLite's errors lose their message between threads.
      throw new Error(errorText(error))
    })
  },
  end() {
    for (const index of indexes.values()) index.close()
    Atomics.store(isClosed, 0, 1)
    Atomics.notify(isClosed, 0)
    process.exit()
  },
}

createBirpc(calls, {
  post: (data) => parentPort?.postMessage(data),
  on: (listener) => parentPort?.on('message', listener),
})
