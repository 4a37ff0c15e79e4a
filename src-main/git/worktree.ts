// The git side of a lane: a linked worktree with a detached HEAD.
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { withWorktreeList } from './branches.ts'
import { obstacleTo } from './entries.ts'
import { type Checkout, git, gitOnPaths, type GitOptions, joinNul, splitNul } from './run-git.ts'
import type { PathChange } from './status.ts'
import { detachHead } from './update-ref.ts'

/** Adds an empty worktree. `checkOut` fills it. */
export async function addWorktree(repository: Checkout, root: string, commit: string): Promise<Checkout> {
  const args = [
    '-c',
    'core.sparseCheckout=false',
    'worktree',
    'add',
    '--force',
    '--force',
    '--detach',
    '--no-checkout',
    '--quiet',
    root,
    commit,
  ]
  await withWorktreeList(() => git(repository, args, { outlivesUs: true }))
  const link = fs.readFileSync(path.join(root, '.git'), 'utf8').replace(/^gitdir: |\r?\n$/g, '')
  return { root, gitDir: path.resolve(root, link) }
}

/** False once either half is gone, as after `git worktree prune` or a fresh clone at the same path. */
export function isIntact({ root, gitDir }: Checkout): boolean {
  const backLink = path.join(gitDir, 'gitdir')
  if (!fs.existsSync(root) || !fs.existsSync(backLink)) return false
  return path.resolve(gitDir, fs.readFileSync(backLink, 'utf8').trim()) === path.join(root, '.git')
}

/** Undoes what a member did to the `.git` file, and what a killed git left. Only the lane's holder may call it. */
export function mendWorktree({ root, gitDir }: Checkout): void {
  for (const lock of ['index.lock', 'HEAD.lock', 'ORIG_HEAD.lock']) fs.rmSync(path.join(gitDir, lock), { force: true })
  const [file, link] = [path.join(root, '.git'), `gitdir: ${gitDir}\n`]
  const found = fs.lstatSync(file, { throwIfNoEntry: false })
  if (found?.isFile() && found.size === Buffer.byteLength(link) && fs.readFileSync(file, 'utf8') === link) return
  fs.rmSync(file, { force: true, recursive: true })
  fs.writeFileSync(file, link, { flag: 'wx' })
}

/** Detached, since a person may have switched the lane to a branch of theirs, which must not move. */
export async function checkOut(worktree: Checkout, commit: string): Promise<void> {
  await git(worktree, [
    '-c',
    'core.sparseCheckout=false',
    // One for each core, once there are a hundred files to write.
    '-c',
    'checkout.workers=0',
    'checkout',
    '--force',
    '--detach',
    '--quiet',
    '--no-recurse-submodules',
    commit,
  ])
}

export async function removeUntracked(
  worktree: Checkout,
  { ignoredToo, within = [] }: { ignoredToo: boolean; within?: string[] },
): Promise<void> {
  await git(worktree, ['--literal-pathspecs', 'clean', ignoredToo ? '-ffdxq' : '-ffdq', '--', ...within])
}

/** Empty ones too. Each ends with a slash. */
export async function untrackedFolders(worktree: Checkout): Promise<string[]> {
  const entries = splitNul(await git(worktree, ['ls-files', '-z', '--others', '--directory', '--exclude-standard']))
  return entries.filter((entry) => entry.endsWith('/'))
}

/** Keeps the files as they are, and makes their difference from `base` uncommitted work on it. */
export async function uncommit(worktree: Checkout, base: string): Promise<void> {
  await detachHead(worktree, base)
  await git(worktree, ['reset', '--mixed', '--quiet'])
}

/** Stages these paths and no others, so a file that appeared after the audit cannot slip in. */
export async function writeTree(
  worktree: Checkout,
  paths: readonly string[],
  env?: GitOptions['env'],
): Promise<string> {
  // Git will not look for a file whose folder has become a link.
  const { cutOff, inReach = [] } = Object.groupBy(paths, (file) =>
    obstacleTo(worktree.root, file) ? 'cutOff' : 'inReach',
  )
  if (cutOff) await gitOnPaths(worktree, ['update-index', '--force-remove'], cutOff, env)
  await gitOnPaths(worktree, ['update-index', '--add', '--remove', '--replace'], inReach, env)
  return git(worktree, ['write-tree'], { env })
}

/** The same in an index of its own, so it is safe while others use the worktree. */
export async function writeTreeAside(worktree: Checkout, base: string, paths: readonly string[]): Promise<string> {
  const env = { GIT_INDEX_FILE: path.join(worktree.gitDir, `index-${randomUUID()}`) }
  try {
    await git(worktree, ['read-tree', base], { env })
    return await writeTree(worktree, paths, env)
  } finally {
    fs.rmSync(env.GIT_INDEX_FILE, { force: true })
  }
}

export async function discardChanges(worktree: Checkout, changes: readonly PathChange[]): Promise<void> {
  const tracked = changes.filter((change) => change.tracked).map((change) => change.path)
  for (const change of changes.filter(({ tracked }) => !tracked)) {
    await fs.promises.rm(path.join(worktree.root, change.path), { force: true, recursive: true })
  }
  if (tracked.length === 0) return
  const args = ['--literal-pathspecs', 'checkout', '--quiet', 'HEAD', '--pathspec-from-file=-', '--pathspec-file-nul']
  await git(worktree, args, { input: joinNul(tracked) })
}
