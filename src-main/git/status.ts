import { createHash } from 'node:crypto'
import fs from 'node:fs/promises'
import path from 'node:path'
import { type Checkout, git, splitNul } from './run-git.ts'

export interface PathChange {
  /** A repository inside the checkout ends with a slash. */
  path: string
  /** Whether HEAD has the path. */
  tracked: boolean
  deleted: boolean
  /** HEAD's blob, for a plain file whose mode is unchanged. */
  blob?: string
}

export interface Status {
  head: string
  changes: PathChange[]
  /** A folder that is ignored whole ends with a slash. */
  ignored: string[]
}

const NO_FILE = '000000'
/** By kind of entry, how many fields come before the path. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10, '?': 1 }

export async function readStatus(checkout: Checkout, flags: string[]): Promise<Status> {
  const query = ['status', '--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', ...flags]
  const status: Status = { head: '', changes: [], ignored: [] }
  for (const entry of splitNul(await git(checkout, query))) {
    const fields = entry.split(' ')
    const [kind = '', label, oid = '', modeInHead, , modeOnDisk, blob] = fields
    const start = FIELDS_BEFORE_PATH[kind]
    if (kind === '#' && label === 'branch.oid') status.head = oid
    if (kind === '!') status.ignored.push(entry.slice(2))
    if (start === undefined) continue
    status.changes.push({
      path: fields.slice(start).join(' '),
      tracked: kind !== '?' && modeInHead !== NO_FILE,
      deleted: kind === '1' && modeOnDisk === NO_FILE,
      blob: kind === '1' && modeOnDisk === modeInHead && modeOnDisk?.startsWith('100') ? blob : undefined,
    })
  }
  return status
}

/** Git calls a file modified, though no byte of it is, when it was committed before an attribute that would convert it. */
export async function withoutPhantoms({ root }: Checkout, changes: readonly PathChange[]): Promise<PathChange[]> {
  const real: PathChange[] = []
  for (const change of changes) {
    const bytes = change.blob && (await fs.readFile(path.join(root, change.path)).catch(() => undefined))
    const algorithm = change.blob?.length === 40 ? 'sha1' : 'sha256'
    if (!bytes || createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest('hex') !== change.blob)
      real.push(change)
  }
  return real
}
