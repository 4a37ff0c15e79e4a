// Brings the user's branch up to a verified run. It only ever fast-forwards.
import type { DeliveryObstacle } from '#shared/run/gate.ts'
import { advanceBranch, type Branch, isBeingRebased, readBranch } from '../../git/branches.ts'
import { commitTree, isAncestor, mergeCommits } from '../../git/commits.ts'
import { GitError } from '../../git/run-git.ts'
import { stopAtGate, whileFinishing } from '../rules/finishing.ts'
import type { Step } from '../step.ts'
import { advanceRunBranch } from './run-branch.ts'

/** If the user's branch has moved, this merges it into the run and returns: the new head must be checked first. */
export async function deliver(step: Step, ours: Branch): Promise<void> {
  const obstacle = await tryToDeliver(step, ours).catch((error: unknown): DeliveryObstacle => {
    if (!(error instanceof GitError)) throw error
    return { kind: 'git', detail: error.message.replace(/\s+/g, ' ') }
  })
  if (obstacle) step.decide(stopAtGate({ kind: 'delivery', obstacle }))
}

async function tryToDeliver(step: Step, ours: Branch): Promise<DeliveryObstacle | void> {
  const repository = await step.repository()
  const { base, head } = step.run
  const holds = (descendant: string, ancestor: string): Promise<boolean> => isAncestor(repository, ancestor, descendant)
  const markDelivered = (): void => step.decide(whileFinishing({ type: 'run.ended', phase: 'delivered' }))

  const theirs = await readBranch(repository, base.branch)
  if (!theirs) return { kind: 'branch-gone' }
  if (isBeingRebased(repository, base.branch)) return { kind: 'rebasing' }
  if (await holds(theirs.commit, head)) return markDelivered()
  if (!(await holds(theirs.commit, base.commit)) && (await holds(head, base.commit))) return { kind: 'rewritten' }

  const catchUp = (): void => step.decide(whileFinishing({ type: 'run.caught-up', commit: theirs.commit }))
  if (await holds(head, theirs.commit)) {
    if (step.run.upstream !== theirs.commit) catchUp()
    return step.shop.undisturbed(async () => {
      step.signal.throwIfAborted()
      const advance = await advanceBranch(repository, theirs, head)
      if (advance.kind === 'moved') markDelivered()
      return advance.kind === 'uncommitted' ? advance : undefined
    })
  }

  const { tree, conflicts } = await mergeCommits(repository, theirs.commit, head)
  if (conflicts) return { kind: 'conflict', paths: conflicts }
  // Their commit comes first, so their branch's first-parent history stays theirs.
  const merge = await commitTree(repository, tree, [theirs.commit, head], `Merge branch '${ours.name}'`)
  if (await advanceRunBranch(step, ours, merge)) catchUp()
}
