// How the checks fare without the work of a run or a task.
import { checksOf, passed } from '#shared/run/lookup.ts'
import type { Check } from '#shared/run/run.ts'
import type { Lane } from '../../lanes/lane.ts'
import type { Step } from '../step.ts'
import { type Bench, failedChecks } from './checks.ts'

function benchAt(step: Step, lane: Lane, commit: string, pristine: boolean): Bench {
  return { lane, commit, pristine, record: (check) => step.decide(() => [{ type: 'run.baselined', check }]) }
}

/** Prepares a clean lane at the commit that the run starts from, and runs every check of the plan there. */
export async function tryPlan(step: Step): Promise<void> {
  const { base, tasks } = step.run
  using lease = await step.leaseLane(base.commit)
  await lease.lane.wipeTo(base.commit)
  await Array.fromAsync(
    failedChecks(step, benchAt(step, lease.lane, base.commit, true), [
      ...new Set(tasks.flatMap((task) => task.verify)),
    ]),
  )
}

/** `commands` are the task's, since the one that failed may need those before it. */
export async function failsOnBase(step: Step, base: string, failure: Check, commands: string[]): Promise<boolean> {
  if (failure.purpose !== 'verify' || failure.timedOut) return false
  if (failure.commit === base) return true
  const { baselines, tasks } = step.run
  const known = [...baselines, ...tasks.flatMap(checksOf)].findLast(
    ({ commit, command }) => commit === base && command === failure.command,
  )
  if (known && passed(known)) return false
  // Not the member's lane: DSH refuses an edit of a file that was rewritten since the member read it.
  using lease = await step.leaseLane(base)
  const { lane } = lease
  await lane.moveTo(base)
  const upToIt = commands.slice(0, commands.indexOf(failure.command) + 1)
  const failures = await Array.fromAsync(failedChecks(step, benchAt(step, lane, base, false), upToIt))
  return failures.some(({ command }) => command === failure.command)
}
