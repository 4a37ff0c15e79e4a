import { type Checkout, git, splitNul } from './run-git.ts'

export interface PathChange {
  /** A repository inside the checkout ends with a slash. */
  path: string
  /** Whether HEAD has the path. */
  tracked: boolean
  deleted: boolean
}

export interface Status {
  head: string
  changes: PathChange[]
  hasIgnored: boolean
}

const NO_FILE = '000000'
/** By kind of entry, how many fields come before the path. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10, '?': 1 }

export async function readStatus(checkout: Checkout, flags: string[]): Promise<Status> {
  const query = ['status', '--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', ...flags]
  const status: Status = { head: '', changes: [], hasIgnored: false }
  for (const entry of splitNul(await git(checkout, query))) {
    const fields = entry.split(' ')
    const [kind = '', label, oid = '', modeInHead, , modeOnDisk] = fields
    const start = FIELDS_BEFORE_PATH[kind]
    if (kind === '#' && label === 'branch.oid') status.head = oid
    if (kind === '!') status.hasIgnored = true
    if (start === undefined) continue
    status.changes.push({
      path: fields.slice(start).join(' '),
      tracked: kind !== '?' && modeInHead !== NO_FILE,
      deleted: kind === '1' && modeOnDisk === NO_FILE,
    })
  }
  return status
}
