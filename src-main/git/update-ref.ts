// Writing a ref in the user's repository, where a power cut may have left it locked.
import fs from 'node:fs'
import path from 'node:path'
import { type Checkout, git, joinNul } from './run-git.ts'
import { standingGit } from './standing-git.ts'

/** A git that is alive holds a ref's lock for milliseconds. */
const LOCK_PATIENCE_MS = 3000
const OUR_REFS = /^refs\/(control-room|heads\/dsh-run)\//

/** With `from`, only if the ref is there now; an empty `from` means that it must not exist. */
export async function updateRef(checkout: Checkout, ref: string, to: string, from?: string): Promise<void> {
  const command = from === '' ? [`create ${ref}`, to] : [`update ${ref}`, to, from ?? '']
  const update = (): Promise<void> => transact(checkout, command)
  try {
    await update()
  } catch (error) {
    // A lock on any other ref is the user's to judge.
    if (!OUR_REFS.test(ref)) throw error
    const lock = await git(checkout, ['rev-parse', '--path-format=absolute', '--git-path', `${ref}.lock`])
    const lockedAt = fs.statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Infinity
    if (Date.now() - lockedAt < LOCK_PATIENCE_MS) throw error
    fs.rmSync(lock)
    await update()
  }
}

/** Detaches a linked worktree's HEAD at the commit, and leaves its files and index as they are. */
export function detachHead(worktree: Checkout, commit: string): Promise<void> {
  return transact(worktree, ['option no-deref', `update worktrees/${path.basename(worktree.gitDir)}/HEAD`, commit, ''])
}

async function transact(checkout: Checkout, fields: string[]): Promise<void> {
  const args = [
    '-c',
    `core.filesRefLockTimeout=${LOCK_PATIENCE_MS}`,
    'update-ref',
    '-m',
    'DSH Control Room',
    '-z',
    '--stdin',
  ]
  await standingGit(checkout, args).ask(joinNul(['start', ...fields, 'commit']), 'commit: ok\n')
}
