// Judges a hand-in: audit, commit, merge onto the run's head, check that very commit, and only then move the branch.
import type { LimitFunction } from 'p-limit'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { pendingHandIn, required } from '#shared/run/lookup.ts'
import type { HandIn, Objection } from '#shared/run/run.ts'
import { commitTree, isAncestor, mergeCommits } from '../../git/commits.ts'
import { uncommit } from '../../git/worktree.ts'
import type { Lane } from '../../lanes/lane.ts'
import { acceptHandIn, refuseHandIn } from '../rules/hand-ins.ts'
import type { AttemptStep } from '../step.ts'
import { type Bench, failedChecks } from './checks.ts'
import { commitMessage, commitWork } from './commit-work.ts'
import { advanceRunBranch, runBranch, saveWork } from './run-branch.ts'

type Work = NonNullable<HandIn['work']>

/** `inLine` lets one hand-in of the run merge and land at a time. */
export async function landHandIn(step: AttemptStep, inLine: LimitFunction): Promise<void> {
  const { run, task } = step
  const handIn = required(pendingHandIn(task), 'a hand-in')
  step.show({ kind: 'merging' })
  const lane = await step.lane()

  const committed = handIn.work ? { work: handIn.work } : await commitWork(run, task, lane)
  if ('faults' in committed) return step.decide(refuseHandIn(step.attempt, { kind: 'paths', faults: committed.faults }))
  const { work } = committed
  if (!handIn.work) step.record({ type: 'hand-in.committed', task: task.id, work })

  // A review that finds fault is heard whether or not the work passes its checks.
  const commands = (handIn.submission.verdict ?? 'pass') === 'pass' ? task.verify : []
  if (work.commit === work.base && commands.length === 0) return step.decide(acceptHandIn(step.attempt))

  if (inLine.activeCount > 0) step.show({ kind: 'queued' })
  await inLine(async () => {
    while (!(await tryToLand(step, lane, work, commands)));
  })
}

/** False when someone else moved the branch meanwhile, so it must all be done again. */
async function tryToLand(step: AttemptStep, lane: Lane, work: Work, commands: string[]): Promise<boolean> {
  step.signal.throwIfAborted()
  step.show({ kind: 'merging' })
  const branch = await runBranch(step)
  const onto = branch.commit
  const { run, task } = step
  if (onto !== run.head && !(await isAncestor(lane, run.head, onto))) {
    throw new Refusal('failure', message('repository.branchMoved', { branch: run.branch, commit: run.head }))
  }
  const accept = (head: string): true => (step.decide(acceptHandIn(step.attempt, head)), true)
  const handBack = async (commit: string, objection: Objection): Promise<true> => {
    await saveWork(step, step.attempt, work.commit)
    await lane.moveTo(commit)
    await uncommit(lane, onto)
    step.decide(refuseHandIn(step.attempt, objection))
    return true
  }

  // The engine may have died between moving the branch and recording that it had.
  const earlier = pendingHandIn(task)?.merged
  if (earlier && earlier.commit !== earlier.onto && (await isAncestor(lane, earlier.commit, onto))) return accept(onto)

  let commit = work.commit === work.base ? onto : work.commit
  if (commit !== onto && work.base !== onto) {
    const { tree, conflicts } = await mergeCommits(lane, onto, work.commit)
    commit = await commitTree(lane, tree, [onto], commitMessage(run, task))
    if (conflicts) return handBack(commit, { kind: 'conflict', paths: conflicts, tree })
  }
  step.record({ type: 'hand-in.merged', task: task.id, merged: { onto, commit } })

  if (commands.length > 0) {
    await lane.moveTo(commit)
    const record: Bench['record'] = (check) => step.record({ type: 'hand-in.checked', task: task.id, check })
    for await (const failure of failedChecks(step, { lane, commit, pristine: work.pristine, record }, commands)) {
      return handBack(commit, { kind: 'check', check: failure.id })
    }
  }
  return (commit === onto || (await advanceRunBranch(step, branch, commit))) && accept(commit)
}
