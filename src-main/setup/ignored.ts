// The checkout's ignored files, of which a person may choose some for lanes.
import fs from 'node:fs'
import path from 'node:path'
import { type Message, message } from '#shared/i18n/message.ts'
import { leavesRepository, normalizePattern } from '#shared/plan/scope.ts'
import { Refusal } from '#shared/problem.ts'
import { type Checkout, git, runGit, splitNul } from '../git/run-git.ts'

/** These hold absolute paths into the checkout, or are made again by preparing. */
const REMADE =
  /(^|\/)(node_modules|target|dist|build|out|coverage|__pycache__|\.\w+_cache|\.tox|[^/]+\.egg-info|\.DS_Store)\/?$/
const MOST_OFFERED = 200

const isVirtualEnvironment = (root: string, entry: string): boolean =>
  fs.existsSync(path.join(root, entry, 'pyvenv.cfg'))

export async function ignoredFiles(checkout: Checkout): Promise<string[]> {
  const entries = splitNul(
    await git(checkout, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']),
  )
  return entries
    .filter((entry) => !REMADE.test(entry) && !entry.endsWith('.pyc') && !isVirtualEnvironment(checkout.root, entry))
    .slice(0, MOST_OFFERED)
    .map(normalizePattern)
}

/** Throws a `Refusal` that names each path which cannot be copied. */
export async function checkCopies(checkout: Checkout, typed: readonly string[]): Promise<string[]> {
  const paths = [...new Set(typed.map(normalizePattern))]
  const problems: Message[] = []
  for (const file of paths) {
    const isIgnored =
      !leavesRepository(file) &&
      (await runGit(checkout, ['check-ignore', '--quiet', '--', `./${file}`], { answers: [1, 128] })).code === 0
    if (!isIgnored) problems.push(message('setup.notIgnored', { path: file }))
    else if (isVirtualEnvironment(checkout.root, file))
      problems.push(message('setup.virtualEnvironment', { path: file }))
  }
  if (problems.length > 0) throw new Refusal('input', problems)
  return paths
}
