// The change to the plan that a person is being asked to approve.
import { byName } from '#shared/plan/fields.ts'
import { type Difference, differencesBetween } from '#shared/plan/merge.ts'
import { type Contract, MOST_TASKS_EVER, type Plan } from '#shared/plan/plan.ts'
import { openGates } from '#shared/run/gate.ts'
import { newTask } from '#shared/run/lookup.ts'
import { checkChanges } from '#shared/run/proposal.ts'
import { planOf, type RevisionVerdict } from '#shared/run/revision.ts'
import type { Run, Task } from '#shared/run/run.ts'

export interface TaskChange extends Difference {
  /** The run's own, or a stand-in for one that it does not have. */
  task: Task
  before?: Contract
  after?: Contract
}

export interface PlanDiff {
  before: Plan
  after: Plan
  /** By id. */
  tasks: Map<string, TaskChange>
  members: Difference[]
  /** Of a proposal, which has not been applied yet. */
  verdict?: RevisionVerdict
}

/** The limits in Settings were applied at the hand-in, and are again at the approval. */
const ANY_SIZE = { limits: { members: MOST_TASKS_EVER, tasks: MOST_TASKS_EVER } }

const cache = new WeakMap<Run, Partial<Record<'plan' | 'proposal', PlanDiff>>>()

/** By the kind of the gate that is open on it. */
export function diffsOf(run: Run): Partial<Record<'plan' | 'proposal', PlanDiff>> {
  const known = cache.get(run)
  if (known) return known
  const diffs: ReturnType<typeof diffsOf> = {}
  for (const { subject } of openGates(run)) {
    if (subject.kind === 'plan' && run.planBefore) diffs.plan = compare(run, run.planBefore, planOf(run))
    if (subject.kind !== 'proposal') continue
    const verdict = checkChanges(run, subject.changes, ANY_SIZE)
    diffs.proposal = compare(run, planOf(run), verdict.plan, verdict)
  }
  cache.set(run, diffs)
  return diffs
}

/** The one on the graph. A proposal with faults may be no graph at all. */
export function drawnDiff(run: Run): PlanDiff | undefined {
  const { plan, proposal } = diffsOf(run)
  return proposal?.verdict?.faults.length === 0 ? proposal : plan
}

function compare(run: Run, before: Plan, after: Plan, verdict?: RevisionVerdict): PlanDiff {
  const known = new Map(run.tasks.map((task) => [task.id, task]))
  const skipped = (verdict?.effects ?? []).flatMap(({ kind, task: name = '' }): Difference[] =>
    kind === 'skipped' ? [{ part: 'tasks', name, change: 'removed', keys: [] }] : [],
  )
  const { tasks = [], members = [] } = Object.groupBy(differencesBetween(before, after), ({ part }) => part)
  const changes = [...tasks, ...skipped].flatMap((difference): TaskChange[] => {
    const { name, change } = difference
    const [was, is] = [before, after].map((plan) => byName(plan.tasks).get(name))
    const contract = is ?? was
    const keys = difference.keys.filter((key) => key !== 'position')
    // Repairs and further rounds are the engine's doing.
    const isNews = change === 'changed' ? keys.length > 0 : change === 'removed' || !known.get(name)?.derived
    if (!contract || !isNews) return []
    const task = known.get(name) ?? newTask(contract, verdict?.candidates.get(name) ?? [contract.member ?? []].flat())
    return [{ ...difference, keys, task, before: was, after: is }]
  })
  return { before, after, tasks: new Map(changes.map((change) => [change.name, change])), members, verdict }
}
