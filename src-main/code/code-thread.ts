// The engine's end of the thread that holds the code indexes. The first search starts it.
/// <reference types="electron-vite/node" />
import { hash } from 'node:crypto'
import path from 'node:path'
import { Worker } from 'node:worker_threads'
import { type BirpcReturn, createBirpc } from 'birpc'
import type { CodeSearch } from '#shared/code.ts'
import type { Repository } from '../git/repository.ts'
import type { CodeCalls } from './code-worker.ts'
// oxlint-disable-next-line import/default -- the build makes this the path of a bundle
import workerFile from './code-worker.ts?modulePath'

/** Raise it when files are cut into words differently. */
const FORMAT = 3
const CLOSING_LIMIT_MS = 3000

interface CodeRequest {
  dataFolder: string
  repository: Repository
  commit: string
  query: string
}

/** By the signal that ends it. */
const threads = new WeakMap<AbortSignal, BirpcReturn<CodeCalls>>()

/** `stopping` is the engine's. */
export function searchCode(request: CodeRequest, stopping: AbortSignal): Promise<CodeSearch> {
  const { dataFolder, repository, commit, query } = request
  stopping.throwIfAborted()
  const file = path.join(dataFolder, 'code', `${hash('sha256', repository.commonDir).slice(0, 16)}-${FORMAT}.db`)
  return (threads.get(stopping) ?? start(stopping)).search(file, repository, commit, query)
}

function start(stopping: AbortSignal): BirpcReturn<CodeCalls> {
  const isClosed = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT))
  const worker = new Worker(workerFile, { workerData: isClosed })
  const thread = createBirpc<CodeCalls>(
    {},
    { post: (data) => worker.postMessage(data), on: (listener) => worker.on('message', listener), timeout: -1 },
  )
  // The process may exit right after this, and a thread that is ended inside SQLite can crash it.
  const end = (): void => {
    thread.end.asEvent().catch(() => {})
    Atomics.wait(isClosed, 0, 0, CLOSING_LIMIT_MS)
  }
  stopping.addEventListener('abort', end)
  worker.on('error', (error: Error) => thread.$close(error))
  worker.once('exit', () => {
    stopping.removeEventListener('abort', end)
    threads.delete(stopping)
    thread.$close()
  })
  threads.set(stopping, thread)
  return thread
}
