// Repairs that the engine derives: one for each source at a time, and one for failed final checks.
import { message } from '#shared/i18n/message.ts'
import { suitedMembers } from '#shared/plan/staffing.ts'
import { plannedTasks } from '#shared/run/captain.ts'
import type { RunFact } from '#shared/run/events.ts'
import { acceptedHandIn, isFinished, landedCommit } from '#shared/run/lookup.ts'
import { finalVerdicts } from '#shared/run/progress.ts'
import type { Check, Run, Task } from '#shared/run/run.ts'
import type { Moment } from './decision.ts'
import { blankTask, freeId } from './derived.ts'
import { amend } from './posts.ts'

interface RepairOrder {
  source: Task
  faults: string[]
  /** The task that found them. */
  after?: string
  objective?: string
  note?: string
  failedChecks?: Check[]
  /** Who may do it, if not the author. */
  candidates?: string[]
}

/** A repair of the same source that is still open takes on the new faults. Otherwise there is a new one, for the author. */
export function orderRepair(run: Run, order: RepairOrder, { say }: Moment): { id: string; facts: RunFact[] } {
  const { source, faults, note, failedChecks } = order
  const open = run.tasks.find((task) => task.kind === 'repair' && task.derived?.from === source.id && !isFinished(task))
  if (open)
    return {
      id: open.id,
      facts: amend(run, open, { acceptance: [...faults, ...(note ? [note] : []), ...open.acceptance] }),
    }

  const { id, round } = freeId(run, `${source.id}-repair`, 1)
  const blank = {
    ...blankTask(id, say(message('derived.repair', { title: source.title })), 'repair'),
    artifacts: source.artifacts,
  }
  // After a reassignment, the author is whoever made the last repair.
  const latest = run.tasks.findLast((task) => task.derived?.from === source.id && task.state === 'completed') ?? source
  const author = run.members.find(({ name }) => name === latest.attempt?.member)?.name
  const member = order.candidates ? order.candidates[0] : author
  const task: Task = {
    ...blank,
    member,
    candidates: suitedMembers({ ...blank, member }, run.members),
    objective: order.objective ?? say(message('derived.repairObjective', { title: source.title })),
    description: [source.objective, source.description, note].filter(Boolean).join('\n\n') || undefined,
    acceptance: [...faults, ...source.acceptance],
    inScope: latest.inScope,
    outOfScope: source.kind === 'plan' ? ['**'] : latest.outOfScope,
    verify: source.verify,
    needsAcceptance: source.needsAcceptance,
    phase: (run.tasks.find((one) => one.id === order.after) ?? source).phase,
    dependsOn: [order.after ?? source.id],
    derived: { from: source.id, round, failedChecks },
  }
  return { id, facts: [{ type: 'task.added', task }] }
}

/** Unstarted tasks that depend on a key of `sequels` will wait for its value as well. */
export function holdDependents(run: Run, sequels: Map<string, string>): RunFact[] {
  return run.tasks.flatMap((task): RunFact[] => {
    const added = task.dependsOn.flatMap((id) => sequels.get(id) ?? []).filter((id) => !task.dependsOn.includes(id))
    if (added.length === 0 || task.attempt || isFinished(task) || (task.kind === 'repair' && task.derived)) return []
    return [{ type: 'task.rewired', task: task.id, dependsOn: [...task.dependsOn, ...added] }]
  })
}

export function repairFinalChecks(run: Run, failedChecks: Check[], { say }: Moment, note?: string): RunFact {
  const { id, round } = freeId(run, 'final-repair', 1)
  const repair = blankTask(id, say(message('derived.finalRepair')), 'repair')
  const awaited = new Set(run.tasks.flatMap((task) => task.dependsOn))
  return {
    type: 'task.added',
    task: {
      ...repair,
      candidates: suitedMembers(repair, run.members),
      objective: say(message('derived.finalRepairObjective')),
      description: note,
      verify: failedChecks.filter((check) => check.purpose === 'verify').map((check) => check.command),
      dependsOn: plannedTasks(run)
        .filter((task) => !awaited.has(task.id))
        .map((task) => task.id),
      derived: { round, failedChecks },
    },
  }
}

export function resolveUpdate(run: Run, merge: string, conflicts: string[], { say }: Moment): RunFact {
  const { id, round } = freeId(run, 'update', 1)
  const params = { base: run.base.branch }
  const blank = blankTask(id, say(message('derived.update', params)), 'integration')
  const task: Task = {
    ...blank,
    candidates: suitedMembers(blank, run.members),
    objective: say(message('derived.updateObjective', params)),
    acceptance: conflicts.map((path) => say(message('derived.updateAcceptance', { path }))),
    verify: finalVerdicts(run).map(({ command }) => command),
    derived: { round, merge },
  }
  return { type: 'task.added', task }
}

export function landedPaths(task: Task): string[] {
  return (landedCommit(task) && acceptedHandIn(task)?.work?.files.map(({ path }) => path)) || []
}

/** The planned task that a repair stands for. */
export function originOf(run: Run, task: Task): Task {
  return run.tasks.find(({ id }) => id === task.derived?.from) ?? task
}
