// Pushing and opening a pull request, through the user's own git and gh.
import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import which from 'which'
import { type Checkout, git } from '../git/run-git.ts'

interface PullRequest {
  branch: string
  base: string
  title: string
  body: string
}

export async function remotesOf(checkout: Checkout): Promise<string[]> {
  return (await git(checkout, ['remote'])).split('\n').filter(Boolean)
}

export async function hasGh(): Promise<boolean> {
  return (await which('gh', { nothrow: true })) !== null
}

/** Never forced. The user's push hook runs, in their checkout. */
export async function push(
  checkout: Checkout,
  remote: string,
  commit: string,
  branch: string,
  signal: AbortSignal,
): Promise<void> {
  await git(checkout.root, ['push', '--quiet', '--no-follow-tags', '--', remote, `${commit}:refs/heads/${branch}`], {
    hooks: true,
    signal,
  })
}

/** Gives its address. One that is already open for the branch counts. */
export async function openPullRequest(
  checkout: Checkout,
  { branch, base, title, body }: PullRequest,
  signal: AbortSignal,
): Promise<string> {
  const args = ['pr', 'create', `--head=${branch}`, `--base=${base}`, `--title=${title}`, '--body-file=-']
  const running = promisify(execFile)('gh', args, {
    cwd: checkout.root,
    env: { ...process.env, GH_PROMPT_DISABLED: '1' },
    signal,
    windowsHide: true,
  })
  running.child.stdin?.on('error', () => {}).end(body)
  const said = await running.then(
    ({ stdout }) => stdout,
    (error: Error & { stderr?: string }) => {
      if (error.stderr?.includes('already exists')) return error.stderr
      throw new Error(error.stderr?.trim() || error.message)
    },
  )
  return /https?:\/\/\S+/.exec(said)?.[0] ?? ''
}
