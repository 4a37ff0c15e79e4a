// An engine's code indexes: one for each repository, opened by its first search.
import { hash } from 'node:crypto'
import path from 'node:path'
import type { Repository } from '../git/repository.ts'
import type { Workshop } from '../runs/step.ts'
import { CodeIndex } from './code-index.ts'

/** Raise it when files are cut into words differently. */
const FORMAT = 1

const indexes = new Map<string, CodeIndex>()

/** `stopping` is the engine's. */
export function codeIndexOf({ dataFolder }: Workshop, { commonDir }: Repository, stopping: AbortSignal): CodeIndex {
  stopping.throwIfAborted()
  const file = path.join(dataFolder, 'code', `${hash('sha256', commonDir).slice(0, 16)}-${FORMAT}.db`)
  let index = indexes.get(file)
  if (!index) {
    indexes.set(file, (index = new CodeIndex(file, stopping)))
    stopping.addEventListener('abort', () => indexes.delete(file))
  }
  return index
}
