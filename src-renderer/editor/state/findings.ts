// All that the engine's rules say about a plan as it stands.
import type { Message } from '#shared/i18n/message.ts'
import { checkPlan, type PlanRules } from '#shared/plan/check.ts'
import { type Overlap, overlappingScopes, peakParallelism } from '#shared/plan/concurrency.ts'
import type { PlanFault } from '#shared/plan/fault.ts'
import { nameOf, type Site } from '#shared/plan/fields.ts'
import { criticalPath } from '#shared/plan/graph.ts'
import { commandsOf, type Plan } from '#shared/plan/plan.ts'
import { staff } from '#shared/plan/staffing.ts'
import { isFinished } from '#shared/run/lookup.ts'
import { checkRevision, type Effect, type RevisionVerdict } from '#shared/run/revision.ts'
import type { Run } from '#shared/run/run.ts'

export const MOST_OVERLAPS = 100

export interface Question {
  plan: Plan
  run?: Run
  rules: PlanRules
}

export interface Fault extends Site {
  message: Message
}

/** Of a run, the figures are about the work that is left. */
export interface Findings {
  faults: Fault[]
  effects: Effect[]
  criticalPath: string[]
  /** The most tasks that their order lets run at once, and how many members could take any of them. */
  peak: { tasks: number; members: number }
  overlaps: Overlap[]
  commands: string[]
}

export const NO_FINDINGS: Findings = {
  faults: [],
  effects: [],
  criticalPath: [],
  peak: { tasks: 0, members: 0 },
  overlaps: [],
  commands: [],
}

export function examine({ plan: edited, run, rules }: Question): Findings {
  const { plan, faults, effects, candidates } = run ? checkRevision(run, edited, rules) : checkNewPlan(edited, rules)
  const ended = new Set(run?.tasks.filter(isFinished).map(({ id }) => id))
  const open = plan.tasks.filter(({ id }) => !ended.has(id))
  return {
    faults: faults.map((fault) => locate(fault, edited)),
    effects,
    criticalPath: criticalPath(open),
    peak: { tasks: peakParallelism(open), members: new Set(open.flatMap(({ id }) => candidates.get(id) ?? [])).size },
    overlaps: overlappingScopes(open, candidates).take(MOST_OVERLAPS).toArray(),
    commands: commandsOf(plan),
  }
}

function checkNewPlan(edited: Plan, rules: PlanRules): RevisionVerdict {
  const verdict = checkPlan(edited, rules)
  return { ...verdict, effects: [], candidates: staff(verdict.plan).candidates }
}

function locate({ path: [first, index, key], message }: PlanFault, plan: Plan): Fault {
  if ((first === 'tasks' || first === 'members') && typeof index === 'number') {
    const owner = plan[first][index]
    if (owner) return { part: first, name: nameOf(owner), key: key?.toString(), message }
  }
  return { part: 'plan', name: '', key: first?.toString(), message }
}
