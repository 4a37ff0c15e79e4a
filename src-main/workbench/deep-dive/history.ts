// Who sat at which task on which route, and which commands were run, across all runs.
import { attemptsOf, checksOf, isFinished, passed } from '#shared/run/lookup.ts'
import { teamOf } from '#shared/run/captain.ts'
import { isErrand } from '#shared/run/progress.ts'
import type { Run, Task } from '#shared/run/run.ts'
import {
  DIVE_LIMITS,
  type Lifecycle,
  type RegistryRow,
  type Sitting,
  type TaskPlace,
  type Verification,
} from '#shared/workbench/deep-dive.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { identityOf } from '#shared/workbench/teams.ts'

export interface History {
  /** `key` is a lasting member's id, or else stands for the run and the name. */
  sittings: (Sitting & { key: string })[]
  checks: Verification['recent']
}

function keyOf(run: Run, name: string): string {
  return identityOf(run, name) ?? `${run.id}/${name}`
}

export function historyOf(run: Run): History {
  const placeOf = ({ id, title }: Task): TaskPlace => ({ run: run.id, task: id, title })
  const sittings = run.tasks.flatMap((task) =>
    attemptsOf(task).flatMap(({ member, startedAt: at, seat }) => {
      if (!seat) return []
      const { session, route, reasons = [] } = seat
      return { ...placeOf(task), key: keyOf(run, member), member, at, session, route, reasons }
    }),
  )
  const whole = { run: run.id, title: run.goal.slice(0, 200) }
  const checks = [
    ...run.tasks.flatMap((task) => checksOf(task).map((check) => ({ ...placeOf(task), check }))),
    ...run.baselines.map((check) => ({ ...whole, check, isBaseline: true })),
    ...run.finalChecks.map((check) => ({ ...whole, check })),
  ]
  return { sittings, checks: checks.filter(({ check }) => check.purpose === 'verify') }
}

function newest<Item>(items: Item[], timeOf: (item: Item) => number): Item[] {
  return items.toSorted((a, b) => timeOf(b) - timeOf(a)).slice(0, DIVE_LIMITS.recent)
}

export function routingOf(histories: History[]): { total: number; recent: Sitting[] } {
  const all = histories.flatMap(({ sittings }) => sittings)
  return { total: all.length, recent: newest(all, ({ at }) => at) }
}

export function verificationOf(histories: History[]): Verification {
  const all = histories.flatMap(({ checks }) => checks)
  const failed = all.filter(({ check }) => !passed(check)).length
  return { total: all.length, failed, recent: newest(all, ({ check }) => check.startedAt) }
}

/** The lasting members, then the others of the runs that have not ended. */
export function registryOf(histories: History[], lasting: Stored<'member'>[], unsettled: Run[]): RegistryRow[] {
  const sittings = Map.groupBy(
    histories.flatMap((history) => history.sittings),
    ({ key }) => key,
  )
  const states = new Map<string, Lifecycle>()
  for (const run of unsettled)
    for (const { attempt, state } of run.tasks.filter((task) => !isFinished(task))) {
      const key = attempt && keyOf(run, attempt.member)
      if (key && states.get(key) !== 'working')
        states.set(key, state === 'running' && !run.paused ? 'working' : 'waiting')
    }
  const rowOf = (key: string, { name, role }: { name: string; role: string }, atRest: Lifecycle): RegistryRow => {
    const own = sittings.get(key) ?? []
    const lifecycle = states.get(key) ?? atRest
    return { key, name, role, lifecycle, sittings: own.length, recent: newest(own, ({ at }) => at) }
  }
  const passing = unsettled
    .filter((run) => !isErrand(run))
    .flatMap((run) =>
      teamOf(run).map((member) => ({ ...rowOf(keyOf(run, member.name), member, 'idle'), onlyIn: run.goal })),
    )
  return [
    ...lasting.map((member) => rowOf(member.id, member, member.isRetired ? 'retired' : 'idle')),
    ...passing.filter(({ key }) => !lasting.some(({ id }) => id === key)),
  ]
}
