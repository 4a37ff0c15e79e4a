// What is left of a mirrored run, as a plan of ours.
import { message } from '#shared/i18n/message.ts'
import type { Translator } from '#shared/i18n/translate.ts'
import { isStillToDo, type MirroredRun, type MirroredTask, titleOf } from '#shared/mirror.ts'
import { checkPlan } from '#shared/plan/check.ts'
import { planToYaml } from '#shared/plan/export.ts'
import { parsePlan } from '#shared/plan/parse.ts'
import { type Contract, type Member, MOST_TASKS_EVER, type Plan, PLAN_LIMITS, TASK_KINDS } from '#shared/plan/plan.ts'
import { changesFiles } from '#shared/plan/staffing.ts'
import { Refusal } from '#shared/problem.ts'
import { foldName } from '#shared/text.ts'
import { backEdges } from './cycles.ts'
import { isCaptain } from './owners.ts'
import { asLine, uniqueNames } from './plan-names.ts'
import { termsOf } from './plan-terms.ts'

const RULES = { limits: { members: PLAN_LIMITS.members, tasks: MOST_TASKS_EVER } }
const ENGINEER = 'engineer'

/** Of a board that spans workspaces, the tasks that belong to this one or to none. */
export function partIn(run: MirroredRun, workspace: string): MirroredRun {
  return { ...run, tasks: run.tasks.filter((task) => (task.workspace ?? workspace) === workspace) }
}

/** Throws a `Refusal` if nothing is left to do, or more than any plan can hold. */
export function remainingPlan(run: MirroredRun, text: Translator): { plan: Plan; yaml: string } {
  const left = run.tasks.filter(isStillToDo)
  if (left.length === 0) {
    const reasons = run.tasks.length === 0 ? run.problems : []
    const messages = [message('mirror.plan.nothingLeft', { run: run.id }), ...reasons]
    throw new Refusal('input', messages)
  }
  if (left.length > MOST_TASKS_EVER)
    throw new Refusal(
      'input',
      message('mirror.plan.tooMany', { run: run.id, found: left.length, most: MOST_TASKS_EVER }),
    )

  const ids = uniqueNames(
    left.map((task) => task.id),
    'task',
  )
  // Reversed, so that a repeated id means the first task that has it.
  const newIds = new Map(left.map((task, index) => [task.id, ids[index]] as const).toReversed())
  const { owners, spare } = membersOf(run, left)
  const contracts = left.map((task, index): Contract => {
    const terms = termsOf(task, run.source, text)
    const kind = TASK_KINDS.find((known) => known === task.kind) ?? 'work'
    const owner = owners.get(foldName(task.owner ?? ''))
    // Should it become plain work, a member who only reads could no longer do it.
    const isBarred =
      owner && changesFiles({ kind, ...terms }, owner) && !changesFiles({ kind: 'work', ...terms }, owner)
    return {
      ...terms,
      id: ids[index] ?? task.id,
      kind,
      member: owner && !isBarred ? owner.name : undefined,
      dependsOn: task.dependsOn.flatMap((id) => newIds.get(id) ?? []),
      reviews: [],
      needsAcceptance: false,
    }
  })
  const tasks = withoutCycles(contracts).map((task) =>
    task.kind === 'review' ? { ...task, reviews: task.dependsOn } : task,
  )
  const members = [...owners.values(), ...(tasks.some((task) => task.member === undefined) ? [spare] : [])]
  const goal = titleOf(run, text).slice(0, PLAN_LIMITS.textLength).trim() || run.source
  const yaml = planToYaml(withKindsThatHold({ goal, prepare: [], members, tasks }))
  return { plan: parsePlan(yaml, RULES), yaml }
}

/** The owners by their folded names, and one more member for the tasks of nobody. Models are left to Settings. */
function membersOf(run: MirroredRun, tasks: MirroredTask[]): { owners: Map<string, Member>; spare: Member } {
  const roles = new Map(run.members.map(({ name, role }) => [foldName(name), role]))
  const named = tasks.flatMap(({ owner }) => (owner === undefined || isCaptain(owner, run.source) ? [] : owner))
  const written = [...Map.groupBy(named, foldName)].slice(0, PLAN_LIMITS.members - 1)
  const names = uniqueNames([...written.map(([key, [name = key]]) => name), ENGINEER], 'member')
  const member = (name = ENGINEER, role = ''): Member => ({
    name,
    role: asLine(role.toLowerCase(), PLAN_LIMITS.nameLength) || ENGINEER,
    keepContext: false,
  })
  // In expert-team, an owner is a role.
  const roleOf = (key: string): string | undefined => roles.get(key) ?? (run.source === 'expert-team' ? key : undefined)
  return {
    owners: new Map(written.map(([key], index) => [key, member(names[index], roleOf(key))])),
    spare: member(names.at(-1)),
  }
}

function withoutCycles(tasks: Contract[]): Contract[] {
  const cuts = Map.groupBy(backEdges(tasks), (edge) => edge.from)
  return tasks.map((task) => {
    const cut = new Set(cuts.get(task.id)?.map((edge) => edge.to))
    return { ...task, dependsOn: task.dependsOn.filter((id) => !cut.has(id)) }
  })
}

/** Our kinds ask for more than theirs. A task that falls short becomes plain work. */
function withKindsThatHold(plan: Plan): Plan {
  const faulty = new Set(checkPlan(plan, RULES).faults.flatMap(({ path }) => (path[0] === 'tasks' ? [path[1]] : [])))
  const fallsShort = (task: Contract, index: number): boolean => task.kind !== 'work' && faulty.has(index)
  if (!plan.tasks.some(fallsShort)) return plan
  const tasks = plan.tasks.map((task, index): Contract =>
    fallsShort(task, index) ? { ...task, kind: 'work', reviews: [] } : task,
  )
  return withKindsThatHold({ ...plan, tasks })
}
