// Makes a run's commits again as the user's own: with their messages, their signature and their hooks.
import fs from 'node:fs'
import path from 'node:path'
import { type DeliveryChoices, type DeliveryWishes, SQUASHED } from '#shared/run/delivery.ts'
import type { Run } from '#shared/run/run.ts'
import { commitTree } from '../git/commits.ts'
import { type Checkout, git, splitNul } from '../git/run-git.ts'
import { checkOut, mendWorktree } from '../git/worktree.ts'

const COMMIT_HOOKS = ['pre-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit']

interface Commit {
  commit: string
  parents: string[]
  message: string
}

/** What the user's own `git commit` would do. */
interface Habits {
  /** The folder of their checkout's hooks. A member's changes to hooks are only in the run. */
  hooks: string
  hasCommitHooks: boolean
  signs: boolean
}

/** A hook has changed the files, so the commit is no longer the one that was checked. */
export class HookChangedFiles extends Error {}

export async function habitsOf(checkout: Checkout): Promise<Habits> {
  const [hooks, signs] = await Promise.all([
    git(checkout, ['rev-parse', '--path-format=absolute', '--git-path', 'hooks'], { hooks: true }),
    git(checkout, ['config', '--type=bool', '--get', 'commit.gpgSign'], { answers: [1] }),
  ])
  return {
    hooks,
    hasCommitHooks: COMMIT_HOOKS.some((name) => fs.existsSync(path.join(hooks, name))),
    signs: signs === 'true',
  }
}

export function needsRecommit({ squash, messages = {} }: DeliveryWishes, { hasCommitHooks, signs }: Habits): boolean {
  return squash === true || Object.keys(messages).length > 0 || hasCommitHooks || signs
}

/** Those that the user's branch does not have, oldest first. */
async function commitsOf(checkout: Checkout, { upstream, head }: Run): Promise<Commit[]> {
  const rows = splitNul(
    await git(checkout, [
      'log',
      '-z',
      '--no-show-signature',
      '--reverse',
      '--topo-order',
      '--format=%H %P%n%B',
      head,
      `^${upstream}`,
      '--',
    ]),
  )
  return rows.map((row) => {
    const [ids = '', ...lines] = row.split('\n')
    const [commit = '', ...parents] = ids.split(' ')
    return { commit, parents, message: lines.join('\n').trim() }
  })
}

export async function messagesOf(
  checkout: Checkout,
  run: Run,
): Promise<Pick<DeliveryChoices, 'commits' | 'squashedMessage'>> {
  const commits = (await commitsOf(checkout, run)).filter(({ parents }) => parents.length === 1)
  const subjects = commits.map(({ message }) => `- ${message.split('\n')[0]}`)
  return {
    commits: commits.map(({ commit, message }) => ({ commit, message })),
    squashedMessage: `${run.goal}\n\n${subjects.join('\n')}`,
  }
}

/** Gives the new head, which has exactly the files of the run's. No ref is moved. */
export async function recommit(
  lane: Checkout,
  run: Run,
  wishes: DeliveryWishes,
  habits: Habits,
  signal: AbortSignal,
): Promise<string> {
  const { squash, messages = {} } = wishes
  const commits: Commit[] = squash
    ? [
        {
          commit: run.head,
          parents: [run.upstream],
          message: messages[SQUASHED] ?? (await messagesOf(lane, run)).squashedMessage,
        },
      ]
    : (await commitsOf(lane, run)).map((one) => ({ ...one, message: messages[one.commit] ?? one.message }))

  const remade = new Map<string, string>()
  for (const { commit, parents: old, message } of commits) {
    const parents = old.map((parent) => remade.get(parent) ?? parent)
    const [parent, merged] = parents
    const tree = await git(lane, ['rev-parse', `${commit}^{tree}`])
    if (parent === undefined || merged !== undefined) {
      remade.set(commit, await commitTree(lane, tree, parents, message, { signed: habits.signs }))
      continue
    }
    mendWorktree(lane)
    await checkOut(lane, commit)
    await git(lane, ['reset', '--soft', parent])
    // Without a git dir of ours in their environment, hooks can use git as they do in any checkout.
    await git(lane.root, ['commit', '--quiet', '--allow-empty', '--cleanup=whitespace', '--file=-'], {
      input: message,
      hooks: habits.hooks,
      signal,
    })
    const [made = '', madeTree] = (await git(lane, ['rev-parse', 'HEAD', 'HEAD^{tree}'])).split('\n')
    if (madeTree !== tree) throw new HookChangedFiles()
    remade.set(commit, made)
  }
  return remade.get(run.head) ?? run.head
}
