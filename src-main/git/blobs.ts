// The files of a commit, read from git's objects and never from a checkout.
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { type Checkout, git, runGit, splitNul } from './run-git.ts'

export interface TreeFile {
  path: string
  blob: string
  /** In bytes. Absent on a link, a submodule, and a file that a partial clone lacks. */
  size?: number
}

const OFFLINE = { env: { GIT_NO_LAZY_FETCH: '1' } }
const ENTRY = /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s
const CHANGE = /:\d+ (\d+) \w+ (\w+) \w\0([^\0]*)\0/g
/** An index opens with a signature, a version and its number of entries, in four bytes each. */
const INDEX_HEADER = { length: 12, countAt: 8 }

/** Each is parsed when it is asked for, so that a caller can pause in a long list. */
export async function filesIn(checkout: Checkout, commit: string): Promise<Iterable<TreeFile>> {
  const entries = splitNul(await git(checkout, ['ls-tree', '-r', '-l', '-z', commit], OFFLINE))
  return entries.values().map((entry) => {
    const [, mode = '', blob = '', size = '', file = ''] = ENTRY.exec(entry) ?? []
    return { path: file, blob, size: mode.startsWith('100') && size !== 'BAD' ? Number(size) : undefined }
  })
}

/** Far quicker to learn than all the files, and as they are in `to`. One that is gone has no size, like a link. */
export async function filesChanged(checkout: Checkout, from: string, to: string): Promise<TreeFile[]> {
  const listing = await git(checkout, ['diff-tree', '-r', '-z', '--no-renames', from, to], OFFLINE)
  const changes = [...listing.matchAll(CHANGE)].map(([, mode = '', blob = '', file = '']) => ({ mode, blob, file }))
  const regular = changes.filter(({ mode }) => mode.startsWith('100'))
  const input = regular.map(({ blob }) => `${blob}\n`).join('')
  const sizes = input && (await git(checkout, ['cat-file', '--batch-check=%(objectsize)'], { ...OFFLINE, input }))
  // A blob that a partial clone lacks has words in place of its size.
  const sizeOf = new Map(sizes.split('\n').map((size, at) => [regular[at], /^\d+$/.test(size) ? +size : undefined]))
  return changes.map((change) => ({ path: change.file, blob: change.blob, size: sizeOf.get(change) }))
}

/** By blob id, without the binary ones. */
export async function textsOf(checkout: Checkout, blobs: readonly string[]): Promise<Map<string, string>> {
  if (blobs.length === 0) return new Map()
  // Git's own framing counts bytes, which decoding does not preserve.
  const boundary = randomUUID()
  const input = blobs.map((blob) => `${blob}\n`).join('')
  const format = `--batch=${boundary}%(objectname)`
  const { stdout } = await runGit(checkout, ['cat-file', '--buffer', format], { ...OFFLINE, input })
  const parts = stdout.split(boundary).filter((part) => part && !part.includes('\0'))
  return new Map(
    parts.map((part) => {
      const end = part.indexOf('\n')
      return [part.slice(0, end), part.slice(end + 1, -1).replace(/^\uFEFF/, '')]
    }),
  )
}

/** Starts no process. 0 if the checkout has no index. */
export function countTracked({ gitDir }: Checkout): number {
  const file = path.join(gitDir, 'index')
  if (!fs.existsSync(file)) return 0
  const [header, descriptor] = [Buffer.alloc(INDEX_HEADER.length), fs.openSync(file, 'r')]
  fs.readSync(descriptor, header)
  fs.closeSync(descriptor)
  return header.readUInt32BE(INDEX_HEADER.countAt)
}
