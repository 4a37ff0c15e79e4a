// What differs between two commits, which takes far less time to learn than all the files of either.
import type { TreeFile } from './blobs.ts'
import { type Checkout, git } from './run-git.ts'

const OFFLINE = { env: { GIT_NO_LAZY_FETCH: '1' } }
const CHANGE = /:\d+ (\d+) \w+ (\w+) \w\0([^\0]*)\0/g

/** As they are in `to`. One that is gone has no size, like a link. */
export async function changedFiles(checkout: Checkout, from: string, to: string): Promise<TreeFile[]> {
  const listing = await git(checkout, ['diff-tree', '-r', '-z', '--no-renames', from, to], OFFLINE)
  const changes = [...listing.matchAll(CHANGE)].map(([, mode = '', blob = '', path = '']) => ({ mode, blob, path }))
  const regular = changes.filter(({ mode }) => mode.startsWith('100'))
  const input = regular.map(({ blob }) => `${blob}\n`).join('')
  const sizes = input && (await git(checkout, ['cat-file', '--batch-check=%(objectsize)'], { ...OFFLINE, input }))
  // A blob that a partial clone lacks has words in place of its size.
  const sizeOf = new Map(sizes.split('\n').map((size, at) => [regular[at], /^\d+$/.test(size) ? +size : undefined]))
  return changes.map((change) => ({ path: change.path, blob: change.blob, size: sizeOf.get(change) }))
}
