// Files that git's attributes convert on their way into a commit or out of one, as `eol` does.
import fs from 'node:fs'
import path from 'node:path'
import { isPlainFile } from './entries.ts'
import { type Checkout, gitOnPaths } from './run-git.ts'

/** Gives staged files the line endings that a checkout would. The others stay untouched, or a member would have to read them again. */
export async function rewriteAsCheckedOut(worktree: Checkout, staged: readonly string[]): Promise<void> {
  const { root } = worktree
  const files = staged.filter((file) => mayHaveAttributes(root, file) && isPlainFile(root, file))
  if (files.length === 0) return
  // On the same disk, so that a file is replaced in one step and a crash can never find it missing.
  const copies = path.join(root, '..', `copies-of-${path.basename(root)}`)
  try {
    await gitOnPaths(worktree, ['checkout-index', '--force', `--prefix=${copies}/`], files)
    const sizeIn = (folder: string, file: string): number => fs.statSync(path.join(folder, file)).size
    const converted = files.filter((file) => sizeIn(root, file) !== sizeIn(copies, file))
    for (const file of converted) fs.renameSync(path.join(copies, file), path.join(root, file))
    if (converted.length > 0) await gitOnPaths(worktree, ['update-index'], converted)
  } finally {
    await fs.promises.rm(copies, { recursive: true, force: true })
  }
}

function mayHaveAttributes(root: string, file: string): boolean {
  const folder = path.posix.dirname(file)
  return fs.existsSync(path.join(root, folder, '.gitattributes')) || (folder !== '.' && mayHaveAttributes(root, folder))
}
