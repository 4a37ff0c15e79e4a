// Reading and moving refs. A branch only ever moves forward, and never over a person's uncommitted work.
import fs from 'node:fs'
import path from 'node:path'
import pLimit from 'p-limit'
import { changedPaths } from './commits.ts'
import { commitOfIdleRef } from './loose-refs.ts'
import { openRepository } from './repository.ts'
import { type Checkout, git, GitError, splitNul } from './run-git.ts'
import { readStatus } from './status.ts'
import { updateRef } from './update-ref.ts'

export interface Branch {
  name: string
  commit: string
  /** The folder in which a person has it checked out. */
  checkedOutIn?: string
}

export type Advance = { kind: 'moved' | 'overtaken' } | { kind: 'uncommitted'; paths: string[] }

const FAST_FORWARD = [
  'merge',
  '--ff-only',
  '--no-autostash',
  '--no-overwrite-ignore',
  '--no-squash',
  '--no-verify-signatures',
  '--quiet',
]

/** Git fails if it lists worktrees while one is being added. */
export const withWorktreeList = pLimit(1)

export async function readBranch(checkout: Checkout, name: string): Promise<Branch | undefined> {
  const ref = `refs/heads/${name}`
  const idle = commitOfIdleRef(checkout, ref)
  if (idle) return { name, commit: idle }
  const query = ['for-each-ref', '--count=1', '--format=%(refname)%00%(objectname)%00%(worktreepath)', ref]
  const [found, commit, checkedOutIn] = splitNul(await withWorktreeList(() => git(checkout, query)))
  return found === ref && commit ? { name, commit, checkedOutIn } : undefined
}

/** The branch as it is, or else a new one at `commit`. */
export async function ensureBranch(checkout: Checkout, name: string, commit: string): Promise<Branch> {
  const existing = await readBranch(checkout, name)
  if (existing) return existing
  try {
    await updateRef(checkout, `refs/heads/${name}`, commit, '')
    return { name, commit }
  } catch (error) {
    const madeMeanwhile = await readBranch(checkout, name)
    if (!madeMeanwhile) throw error
    return madeMeanwhile
  }
}

/** Moves the branch to a descendant, unless it has moved since it was read. */
export async function advanceBranch(checkout: Checkout, branch: Branch, to: string): Promise<Advance> {
  const theirs = branch.checkedOutIn === undefined ? undefined : await openRepository(branch.checkedOutIn)
  try {
    if (theirs) await git(theirs, [...FAST_FORWARD, to], { outlivesUs: true })
    else await updateRef(checkout, `refs/heads/${branch.name}`, to, branch.commit)
    return { kind: 'moved' }
  } catch (error) {
    if (!(error instanceof GitError)) throw error
    if ((await readBranch(checkout, branch.name))?.commit !== branch.commit) return { kind: 'overtaken' }
    const paths = theirs ? await pathsInTheWay(theirs, branch.commit, to, error) : []
    if (paths.length === 0) throw error
    return { kind: 'uncommitted', paths }
  }
}

async function pathsInTheWay(checkout: Checkout, from: string, to: string, error: GitError): Promise<string[]> {
  const [incoming, { changes }] = await Promise.all([
    changedPaths(checkout, from, to),
    readStatus(checkout, ['--untracked-files=all']),
  ])
  // Git's message also names the ignored files that it would not overwrite.
  const local = new Set([
    ...changes.map((change) => change.path),
    ...error.message.split('\n').map((line) => line.trim()),
  ])
  return incoming.filter((file) => local.has(file))
}

/** A rebase detaches HEAD, so the branch looks free, and finishing the rebase would undo any move made meanwhile. */
export function isBeingRebased(checkout: Checkout, name: string): boolean {
  return ['rebase-merge', 'rebase-apply']
    .map((folder) => path.join(checkout.gitDir, folder, 'head-name'))
    .some((file) => fs.existsSync(file) && fs.readFileSync(file, 'utf8').trim() === `refs/heads/${name}`)
}
