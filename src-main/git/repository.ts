// The user's repository: finding it, and reading the state of their checkout.
import fs from 'node:fs'
import path from 'node:path'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { type Checkout, git, runGit } from './run-git.ts'
import { readStatus } from './status.ts'
import { gitVersion, OLDEST_GIT } from './version.ts'

export interface Repository extends Checkout {
  /** Shared by all worktrees of the repository. */
  commonDir: string
}

/** The repository that holds `folder`, if any. */
export async function findRepository(folder: string): Promise<Repository | undefined> {
  if (!fs.existsSync(folder) || !fs.statSync(folder).isDirectory()) {
    throw new Refusal('input', message('repository.noFolder', { path: folder }))
  }
  const query = ['rev-parse', '--path-format=absolute', '--show-toplevel', '--git-dir', '--git-common-dir']
  const { code, stdout, stderr } = await runGit(folder, query, { answers: [128] })
  if (stderr.includes('not a git repository')) return undefined
  if (code !== 0) throw new Refusal('input', message('repository.unusable', { path: folder, detail: stderr.trim() }))
  const [root = '', gitDir = '', commonDir = ''] = stdout.split('\n').map((line) => path.normalize(line))
  return { root, gitDir, commonDir }
}

export async function openRepository(folder: string): Promise<Repository> {
  const repository = await findRepository(folder)
  if (!repository) throw new Refusal('input', message('repository.none', { path: folder }))
  return repository
}

/** A folder in which nothing is tracked is no part of the repository above it, which may be one of dotfiles at home. */
export async function findWorkspace(folder: string): Promise<Repository | undefined> {
  const repository = await findRepository(folder)
  if (!repository || repository.root === fs.realpathSync.native(folder)) return repository
  return (await git(folder, ['ls-tree', 'HEAD'], { answers: [128] })) ? repository : undefined
}

export async function openWorkspace(folder: string): Promise<Repository> {
  const repository = await findWorkspace(folder)
  if (!repository) throw new Refusal('input', message('repository.none', { path: folder }))
  return repository
}

export async function requireFitGit(): Promise<void> {
  const version = await gitVersion()
  if (!version) throw new Refusal('failure', message('repository.noGit'))
  if (!version.fit)
    throw new Refusal('failure', message('repository.oldGit', { found: version.text, oldest: OLDEST_GIT }))
}

export async function headCommit(checkout: Checkout): Promise<string | undefined> {
  return (await git(checkout, ['rev-parse', '--quiet', '--verify', 'HEAD^{commit}'], { answers: [1] })) || undefined
}

export async function requireCommit(repository: Repository): Promise<string> {
  const commit = await headCommit(repository)
  if (!commit) throw new Refusal('input', message('repository.empty', { path: repository.root }))
  return commit
}

/** Where a run would start. */
export async function startingPoint(repository: Repository): Promise<{ branch: string; commit: string }> {
  const [commit, ref] = await Promise.all([
    requireCommit(repository),
    git(repository, ['symbolic-ref', '--quiet', 'HEAD'], { answers: [1] }),
  ])
  if (!ref) throw new Refusal('input', message('repository.detached', { path: repository.root }))
  return { branch: ref.replace('refs/heads/', ''), commit }
}

export async function modifiedFiles(checkout: Checkout): Promise<string[]> {
  return (await readStatus(checkout, ['--untracked-files=no'])).changes.map((change) => change.path)
}
