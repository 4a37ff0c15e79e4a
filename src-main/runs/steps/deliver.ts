// Delivers a verified run: to the user's branch, which only ever fast-forwards, or to a new branch and a remote.
import { hash } from 'node:crypto'
import { errorText } from '#shared/problem.ts'
import type { Delivered } from '#shared/run/delivery.ts'
import type { DeliveryObstacle } from '#shared/run/gate.ts'
import { advanceBranch, type Branch, ensureBranch } from '../../git/branches.ts'
import { isAncestor } from '../../git/commits.ts'
import { GitError } from '../../git/run-git.ts'
import { openPullRequest, push } from '../../shipping/publish.ts'
import { habitsOf, HookChangedFiles, needsRecommit, recommit } from '../../shipping/recommit.ts'
import { summaryOf } from '../../shipping/summary.ts'
import { stopAtGate, whileFinishing } from '../rules/finishing.ts'
import type { Step } from '../step.ts'
import { prepareLane } from './checks.ts'
import { mergeBase, readBase } from './update.ts'

const DETAIL_LENGTH = 2000
const TITLE_LENGTH = 200

class Obstructed extends Error {
  readonly obstacle: DeliveryObstacle

  constructor(obstacle: DeliveryObstacle) {
    super(obstacle.kind)
    this.obstacle = obstacle
  }
}

export async function deliver(step: Step, ours: Branch): Promise<void> {
  const { branch, push: pushing } = step.run.wishes
  try {
    await (branch === undefined && !pushing ? deliverToBase(step, ours) : deliverAside(step))
  } catch (error) {
    if (!(error instanceof Obstructed || error instanceof GitError)) throw error
    step.decide(
      stopAtGate({
        kind: 'delivery',
        obstacle: error instanceof Obstructed ? error.obstacle : { kind: 'git', detail: error.message },
      }),
    )
  }
}

function markDelivered(step: Step, delivered: Delivered): void {
  step.decide(whileFinishing({ type: 'run.ended', phase: 'delivered', delivered }))
}

/** If the user's branch has moved, this merges it into the run and returns: the new head must be checked first. */
async function deliverToBase(step: Step, ours: Branch): Promise<void> {
  const repository = await step.repository()
  const { head } = step.run
  const theirs = await readBase(step)
  if ('kind' in theirs) throw new Obstructed(theirs)
  const done = remade(step) ?? head
  if (await isAncestor(repository, done, theirs.commit))
    return markDelivered(step, { branch: theirs.name, commit: done })

  const catchUp = (): void => step.decide(whileFinishing({ type: 'run.caught-up', commit: theirs.commit }))
  if (!(await isAncestor(repository, theirs.commit, head))) {
    const { merge, conflicts } = await mergeBase(step, ours, theirs)
    if (conflicts) throw new Obstructed({ kind: 'conflict', paths: conflicts })
    return merge ? catchUp() : undefined
  }

  if (step.run.upstream !== theirs.commit) catchUp()
  const commit = await asTheirOwn(step)
  await step.shop.undisturbed(async () => {
    step.signal.throwIfAborted()
    const advance = await advanceBranch(repository, theirs, commit)
    if (advance.kind === 'uncommitted') throw new Obstructed(advance)
    if (advance.kind === 'moved') markDelivered(step, { branch: theirs.name, commit })
  })
}

/** The local branch is made last, so a failure on the way leaves the repository as it was. */
async function deliverAside(step: Step): Promise<void> {
  const repository = await step.repository()
  const { run } = step
  const { branch = run.branch, push: pushing } = run.wishes
  const commit = await asTheirOwn(step)
  const remote = pushing?.remote
  if (remote !== undefined) await attempting(step, 'push', (signal) => push(repository, remote, commit, branch, signal))
  const title = run.goal.split('\n')[0]?.slice(0, TITLE_LENGTH) ?? ''
  const request = { branch, base: run.base.branch, title, body: summaryOf(run, step.shop.book.moment().say) }
  const pullRequest = pushing?.pullRequest
    ? await attempting(step, 'pull-request', (signal) => openPullRequest(repository, request, signal))
    : undefined
  if (branch !== run.branch && (await ensureBranch(repository, branch, commit)).commit !== commit)
    throw new Obstructed({ kind: 'branch-taken', name: branch })
  markDelivered(step, { branch, commit, remote, pullRequest })
}

function recommitKey({ run: { head, upstream, wishes } }: Step): string {
  return hash('sha256', JSON.stringify([head, upstream, wishes.squash ?? false, wishes.messages ?? {}]))
}

/** The commits that an earlier try made. Another set could not be pushed over them. */
function remade(step: Step): string | undefined {
  const { recommitted } = step.run
  return recommitted?.key === recommitKey(step) ? recommitted.commit : undefined
}

/** The run's head, or a commit with the same files under the user's messages, hooks and signature. */
async function asTheirOwn(step: Step): Promise<string> {
  const repository = await step.repository()
  const { run } = step
  const habits = await habitsOf(repository)
  const made = remade(step)
  if (made || !needsRecommit(run.wishes, habits) || run.head === run.upstream) return made ?? run.head

  using lease = await step.leaseLane(run.head)
  const { lane } = lease
  await lane.moveTo(run.head)
  // Hooks run the project's own linters.
  const failure =
    habits.hasCommitHooks && (await prepareLane(step, { lane, commit: run.head, pristine: false, record: () => {} }))
  if (failure)
    throw new Obstructed({
      kind: 'commit',
      detail: `${failure.command}: ${step.outputOf(failure.id).slice(-DETAIL_LENGTH)}`,
    })
  const commit = await attempting(step, 'commit', (signal) => recommit(lane, run, run.wishes, habits, signal))
  step.decide(whileFinishing({ type: 'run.recommitted', key: recommitKey(step), commit }))
  return commit
}

/** The user's hooks and remotes get as long as a check does. */
async function attempting<Result>(
  step: Step,
  kind: 'commit' | 'push' | 'pull-request',
  act: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  try {
    return await act(AbortSignal.any([step.signal, AbortSignal.timeout(step.shop.settings().checkMinutes * 60_000)]))
  } catch (error) {
    step.signal.throwIfAborted()
    throw new Obstructed(
      error instanceof HookChangedFiles
        ? { kind: 'hook-changed' }
        : { kind, detail: errorText(error).slice(-DETAIL_LENGTH) },
    )
  }
}
