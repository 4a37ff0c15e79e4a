// Files that git's attributes convert on their way into a commit or out of one, as `eol` does.
import fs from 'node:fs'
import path from 'node:path'
import { isPlainFile } from './entries.ts'
import { type Checkout, git, joinNul } from './run-git.ts'

/** Gives staged files the bytes that a checkout would. The others stay untouched, or a member would have to read them again. */
export async function rewriteAsCheckedOut(worktree: Checkout, staged: readonly string[]): Promise<void> {
  const { root, gitDir } = worktree
  const files = staged.filter((file) => mayHaveAttributes(root, file) && isPlainFile(root, file))
  if (files.length === 0) return
  const write = (flag: string, paths: string[]): Promise<string> =>
    git(worktree, ['checkout-index', '--force', flag, '-z', '--stdin'], { input: joinNul(paths) })
  const copies = path.join(gitDir, 'as-checked-out')
  try {
    await write(`--prefix=${copies}/`, files)
    const converted: string[] = []
    for (const file of files) {
      const bytesIn = (folder: string): Promise<Buffer> => fs.promises.readFile(path.join(folder, file))
      if (!(await bytesIn(root)).equals(await bytesIn(copies))) converted.push(file)
    }
    // Git would take them for up to date.
    for (const file of converted) fs.rmSync(path.join(root, file))
    if (converted.length > 0) await write('--index', converted)
  } finally {
    await fs.promises.rm(copies, { recursive: true, force: true })
  }
}

function mayHaveAttributes(root: string, file: string): boolean {
  const folder = path.posix.dirname(file)
  return fs.existsSync(path.join(root, folder, '.gitattributes')) || (folder !== '.' && mayHaveAttributes(root, folder))
}
