// Once every task is in: checks the final commit in a clean lane, then opens the delivery gate or delivers.
import { passed } from '#shared/run/lookup.ts'
import { finalVerdicts, isErrand } from '#shared/run/progress.ts'
import type { Check } from '#shared/run/run.ts'
import { isAncestor } from '../../git/commits.ts'
import { flagsBetween } from '../../shipping/flags.ts'
import { shareChecks } from '../rules/check-shares.ts'
import { isVerified, stopAtGate, whileFinishing } from '../rules/finishing.ts'
import type { Step } from '../step.ts'
import { type Bench, failedChecks } from './checks.ts'
import { deliver } from './deliver.ts'
import { branchMoved, runBranch } from './run-branch.ts'

export async function finishRun(step: Step): Promise<void> {
  if (isErrand(step.run)) return step.decide(whileFinishing({ type: 'run.ended', phase: 'delivered' }))
  const branch = await runBranch(step)
  if (branch.commit !== step.run.head) return adopt(step, branch.commit)

  const [check, ...alsoFailed] = isVerified(step.run) ? [] : await runFinalChecks(step)
  if (check) return step.decide(stopAtGate({ kind: 'final-check', check, alsoFailed }))
  if (step.run.delivering) await deliver(step, branch)
  else
    step.decide(
      stopAtGate({ kind: 'delivery' }, await flagsBetween(await step.repository(), step.run.upstream, branch.commit)),
    )
}

/** A person may add to the run's branch, or rebase it when a delivery asked them to. Anything else would lose its work. */
async function adopt(step: Step, commit: string): Promise<void> {
  const { run } = step
  const repository = await step.repository()
  const wasAskedToRebase = run.gates.some(
    ({ subject }) => subject.kind === 'delivery' && subject.obstacle?.kind === 'rewritten',
  )
  const isRebased = wasAskedToRebase && !(await isAncestor(repository, commit, `refs/heads/${run.base.branch}`))
  if (!isRebased && !(await isAncestor(repository, run.head, commit))) throw branchMoved(run)
  step.decide(whileFinishing({ type: 'run.head-moved', commit }))
}

/** All of them, even those that have passed, since one may build what the next one tests. */
async function runFinalChecks(step: Step): Promise<Check[]> {
  const shares = shareChecks(step.run, Math.min(step.run.members.length, step.shop.settings().checksAtOnce))
  if (shares.length > 1 && (await passSideBySide(step, shares))) return []
  return checkInCleanLane(
    step,
    finalVerdicts(step.run).map(({ command }) => command),
  )
}

/** A failure here proves nothing, since the command may need what another lane's commands build. */
async function passSideBySide(step: Step, shares: string[][]): Promise<boolean> {
  const trials = shares.map((commands) => checkInCleanLane(step, commands, true))
  // Even if one throws, the step must not end while a lane is in use.
  await Promise.allSettled(trials)
  return (await Promise.all(trials)).flat().length === 0
}

async function checkInCleanLane(step: Step, commands: string[], isTrial = false): Promise<Check[]> {
  const { head: commit } = step.run
  using lease = await step.leaseLane(commit)
  await lease.lane.wipeTo(commit)
  const record = (check: Check): void => {
    if (passed(check) || !isTrial) step.decide(whileFinishing({ type: 'run.checked', check }))
  }
  const bench: Bench = { lane: lease.lane, commit, pristine: true, record, isTrial }
  return await Array.fromAsync(failedChecks(step, bench, commands))
}
