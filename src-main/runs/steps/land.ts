// Judges a hand-in: audit, commit, merge onto the run's head, check that very commit, and only then move the branch.
import { pendingHandIn, required } from '#shared/run/lookup.ts'
import type { HandIn } from '#shared/run/run.ts'
import { changedFiles } from '../../git/commits.ts'
import type { Lane } from '../../lanes/lane.ts'
import type { MergeTrain } from '../merge-train.ts'
import type { Reserve } from '../reserve.ts'
import { type Contest, isBeingResolved } from '../rules/conflicts.ts'
import { acceptHandIn, findsFault, refuseHandIn } from '../rules/hand-ins.ts'
import { leavesLaneAsItIs } from '../rules/holdings.ts'
import { hasMail } from '../rules/posts.ts'
import { AttemptStep } from '../step.ts'
import { whenCaughtUp } from '../unrecorded-moves.ts'
import { commitWork, type Work } from './commit-work.ts'
import { awaitsPerson, Landing } from './landing.ts'
import { saveWork } from './run-branch.ts'

export async function landHandIn(step: AttemptStep, train: MergeTrain, reserve: Reserve): Promise<void> {
  const handIn = required(pendingHandIn(step.task), 'a hand-in')
  step.show({ kind: 'merging' })
  if (handIn.merged) await whenCaughtUp(step.shop, step.run.id, () => {})
  if (!pendingHandIn(step.task)) return
  const lane = await step.lane()
  if (handIn.byPerson) await step.stopMember()
  const work = handIn.work ?? (await audit(step, train, lane, handIn))
  if (!work) return

  const isFinal = !hasMail(step.run, step.task)
  if (isFinal && findsFault(handIn.submission)) {
    // It is heard whether or not the checks pass, so nothing that it wrote can land. The repair may want to see it.
    if (work.commit !== work.base) await saveWork(step, step.attempt, work.commit)
    return step.decide(acceptHandIn(step.attempt))
  }
  const hasNothingToLand = work.commit === work.base && step.task.verify.length === 0
  if (isFinal && hasNothingToLand && !awaitsPerson(step.task)) return step.decide(acceptHandIn(step.attempt))

  const onLanded = (): void => {
    // Only a commit that was made just now is known to be all that the lane holds.
    if (!handIn.work && leavesLaneAsItIs(step.run, step.task)) reserve.inherit(lane, work.commit)
  }
  let untilItsTurn: Promise<unknown> | undefined
  const onGivingWay = (contest: Contest): void => {
    step.show({ kind: 'queued' })
    untilItsTurn = step.shop.book.until(step.run.id, (run) => !isBeingResolved(run, contest), step.signal)
  }
  await train.ride(step.signal, (ride) =>
    new Landing(new AttemptStep(step.shop, step.attempt, ride.signal), lane, work).tryOnce(ride, {
      onLanded,
      onGivingWay,
    }),
  )
  // A hand-in that gave way is still pending, so this step then begins again.
  await untilItsTurn
}

/** Undefined if the hand-in was refused. */
async function audit(step: AttemptStep, train: MergeTrain, lane: Lane, { merged }: HandIn): Promise<Work | void> {
  const { run, task } = step
  if (hasMail(run, task)) return step.decide(refuseHandIn(step.attempt, { kind: 'mail' }))
  const leave = await train.turnstile.enter()
  const committed = await commitWork(run, task, lane).finally(leave)
  if ('faults' in committed) return step.decide(refuseHandIn(step.attempt, { kind: 'paths', faults: committed.faults }))

  // Unless the person touched it up while it waited for their acceptance, it is the commit that has passed its checks.
  const isAsChecked =
    merged?.onto === committed.work.base &&
    (await changedFiles(lane, merged.commit, committed.work.commit)).length === 0
  const work = isAsChecked ? { ...committed.work, commit: merged.commit } : committed.work
  step.signal.throwIfAborted()
  step.record({ type: 'hand-in.committed', task: task.id, work })
  return work
}
