// Brings what is new on the user's branch into the run.
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { type DeliveryObstacle, describeObstacle } from '#shared/run/gate.ts'
import { isFinished } from '#shared/run/lookup.ts'
import { type Branch, isBeingRebased, readBranch } from '../../git/branches.ts'
import { commitTree, isAncestor, mergeCommits } from '../../git/commits.ts'
import { requirePhase } from '../rules/controls.ts'
import { reopen } from '../rules/decision.ts'
import { resolveUpdate } from '../rules/repairs.ts'
import type { Step } from '../step.ts'
import { advanceRunBranch, branchMoved, runBranch } from './run-branch.ts'

/** The user's branch, unless something stands in the way of merging with it. */
export async function readBase(step: Step): Promise<Branch | DeliveryObstacle> {
  const repository = await step.repository()
  const { base, head } = step.run
  const theirs = await readBranch(repository, base.branch)
  if (!theirs) return { kind: 'branch-gone' }
  if (isBeingRebased(repository, base.branch)) return { kind: 'rebasing' }
  const wasDropped =
    !(await isAncestor(repository, base.commit, theirs.commit)) && (await isAncestor(repository, base.commit, head))
  return wasDropped ? { kind: 'rewritten' } : theirs
}

/** Moves the run's branch to the merge, which is then still to be checked. Nothing moves if there are conflicts. */
export async function mergeBase(
  step: Step,
  ours: Branch,
  theirs: Branch,
): Promise<{ merge?: string; conflicts?: string[] }> {
  const repository = await step.repository()
  const { tree, conflicts } = await mergeCommits(repository, theirs.commit, ours.commit)
  if (conflicts) return { conflicts }
  // Their commit comes first, so their branch's first-parent history stays theirs.
  const merge = await commitTree(repository, tree, [theirs.commit, ours.commit], `Merge branch '${ours.name}'`)
  return (await advanceRunBranch(step, ours, merge)) ? { merge } : {}
}

export async function updateFromBase(step: Step): Promise<'current' | 'merged' | 'task'> {
  const { run } = step
  requirePhase(run, 'active')
  if (run.delivering) throw new Refusal('input', message('problem.delivering'))
  if (run.tasks.some((task) => task.derived?.merge && !isFinished(task))) return 'task'
  const repository = await step.repository()
  const [ours, theirs] = [await runBranch(step), await readBase(step)]
  if ('kind' in theirs) throw new Refusal('failure', describeObstacle(run, theirs))
  if (!(await isAncestor(repository, run.head, ours.commit))) throw branchMoved(run)
  if (await isAncestor(repository, theirs.commit, ours.commit)) return 'current'

  const { merge, conflicts } = await mergeBase(step, ours, theirs)
  if (conflicts) step.decide((now, moment) => [...reopen(now), resolveUpdate(now, theirs.commit, conflicts, moment)])
  else if (!merge) return updateFromBase(step)
  else
    step.decide((now) => [
      ...reopen(now),
      { type: 'run.head-moved', commit: merge },
      { type: 'run.caught-up', commit: theirs.commit },
    ])
  return conflicts ? 'task' : 'merged'
}
