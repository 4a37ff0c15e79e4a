import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { isSecretFile } from '../runs/rules/secret-files.ts'
import { commitTree } from './commits.ts'
import { headCommit, openRepository } from './repository.ts'
import { git, splitNul } from './run-git.ts'
import { updateRef } from './update-ref.ts'
import { writeTree } from './worktree.ts'

const MOST_FILES = 20_000

/** Makes the folder a repository if it is not the root of one, and commits its files, without secrets, if it has no commit. */
export async function initializeRepository(folder: string): Promise<void> {
  await git(folder, ['-c', 'init.defaultBranch=main', 'init', '--quiet'])
  const repository = await openRepository(folder)
  if (await headCommit(repository)) return
  const untracked = splitNul(
    await git(repository, ['ls-files', '-z', '--others', '--exclude-standard', '--exclude=node_modules/']),
  )
  const files = untracked.filter((file) => !isSecretFile(file) && !file.endsWith('/'))
  if (files.length > MOST_FILES)
    throw new Refusal('input', message('repository.tooManyFiles', { path: folder, most: MOST_FILES }))
  const branch = await git(repository, ['symbolic-ref', 'HEAD'])
  const commit = await commitTree(repository, await writeTree(repository, files), [], 'First commit')
  await updateRef(repository, branch, commit)
}
