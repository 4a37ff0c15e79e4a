// Writing a ref in the user's repository, where a power cut may have left it locked.
import fs from 'node:fs'
import { type Checkout, git } from './run-git.ts'

/** A git that is alive holds a ref's lock for milliseconds. */
const LOCK_PATIENCE_MS = 3000
const OUR_REFS = /^refs\/(control-room|heads\/dsh-run)\//

/** With `from`, only if the ref is there now; an empty `from` means that it must not exist. */
export async function updateRef(checkout: Checkout, ref: string, to: string, from?: string): Promise<void> {
  const command = ['update-ref', '-m', 'DSH Control Room', ref, to, ...(from === undefined ? [] : [from])]
  const update = (): Promise<string> =>
    git(checkout, ['-c', `core.filesRefLockTimeout=${LOCK_PATIENCE_MS}`, ...command], { outlivesUs: true })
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
