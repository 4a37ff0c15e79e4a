// The rules of a plan. The engine refuses a plan by them, with every fault and its place.
import type { Catalogue } from '../dsh.ts'
import { type Message, message } from '../i18n/message.ts'
import type { Setup } from '../setup.ts'
import { foldName } from '../text.ts'
import { type PlanFault, type PlanPath, pathText, suggestion } from './fault.ts'
import { graphFaults } from './graph-faults.ts'
import {
  type Contract,
  HOST_TOOLS,
  type Member,
  type Plan,
  PLAN_LIMITS,
  type SizeLimits,
  TASK_KINDS,
  type TaskKind,
} from './plan.ts'
import { routeFault } from './route.ts'
import { type Draft, type DraftMember, type DraftTask, readDraft } from './schema.ts'
import { leavesRepository, normalizePattern } from './scope.ts'

interface PlanVerdict {
  /** All that could be read, references to unknown names included. It is sound only if there are no faults. */
  plan: Plan
  faults: PlanFault[]
}

export interface PlanRules {
  /** With it, members' providers, models and efforts are checked too. */
  catalogue?: Catalogue
  limits?: SizeLimits
  /** What the plan inherits where it names no `prepare` or `verify`. */
  setup?: Setup
  /** In an edit of a run, the ids of its tasks. They, and its `prepare`, stay as written. */
  existing?: ReadonlySet<string>
}

export const CONTRACT_FIELDS: Record<TaskKind, (keyof DraftTask)[]> = {
  work: [],
  requirements: ['objective', 'acceptance'],
  verification: ['objective', 'acceptance'],
  integration: ['objective', 'acceptance'],
  implementation: ['objective', 'acceptance', 'inScope', 'verify'],
  repair: ['objective', 'acceptance', 'inScope', 'verify'],
  review: ['objective', 'acceptance', 'reviews'],
  plan: ['objective'],
  approval: [],
}
const DEFAULT_ROLE = 'engineer'
const FILE_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]*$/u

type Report = (path: PlanPath, message: Message) => void
type Known = Record<'task' | 'member' | 'role', string[]>

export function checkPlan(
  value: unknown,
  { catalogue, limits = PLAN_LIMITS, setup, existing }: PlanRules = {},
): PlanVerdict {
  const { draft, faults } = readDraft(value, limits)
  if (!draft) return { plan: { goal: '', prepare: [], members: [], tasks: [] }, faults }
  if (setup) inherit(draft, setup, existing)
  const unreadable = new Set(faults.flatMap(({ path }) => [pathText(path), pathText(path).replace(/\[\d+\]$/, '')]))
  const report: Report = (path, what) => void faults.push({ path, message: what })
  // A value that could not be read has a fault already, and is not missing as well.
  const reportMissing: Report = (path, what) => void (unreadable.has(pathText(path)) || report(path, what))
  const reporter = (...prefix: PlanPath): Reporter => ({
    fault: (path, what) => report([...prefix, ...path], what),
    missing: (key, what = message('plan.missing', { key })) => reportMissing([...prefix, key], what),
  })

  if (!draft.goal) reporter().missing('goal')
  if (present(draft.members).length === 0) reporter().missing('members', message('plan.noMembers'))
  if (present(draft.tasks).length === 0) reporter().missing('tasks', message('plan.noTasks'))
  reportRepeats(
    draft.members.map((member) => member?.name?.toLowerCase()),
    (i) => ['members', i, 'name'],
    report,
  )
  reportRepeats(
    draft.tasks.map((task) => task?.id),
    (i) => ['tasks', i, 'id'],
    report,
  )

  const members = present(
    draft.members.map((member, i) => member && readMember(member, catalogue, reporter('members', i))),
  )
  const known: Known = {
    task: present(draft.tasks.map((task) => task?.id)),
    member: members.map((member) => member.name),
    role: [...new Set(members.map((member) => member.role))],
  }
  const contracts = draft.tasks.map((task, i) => task && readTask(task, known, reporter('tasks', i)))
  const plan: Plan = { goal: draft.goal ?? '', prepare: present(draft.prepare), members, tasks: present(contracts) }

  for (const { id, key, message: what } of graphFaults(plan)) {
    report(['tasks', contracts.findIndex((task) => task?.id === id), key], what)
  }
  return { plan, faults }
}

function inherit(draft: Draft, { prepare, checks }: Setup, existing?: ReadonlySet<string>): void {
  if (!existing && present(draft.prepare).length === 0) draft.prepare = prepare
  for (const task of present(draft.tasks)) {
    const kind = task.kind?.toLowerCase() ?? 'work'
    const onlyDocuments = kind === 'work' && present(task.artifacts).length > 0 && present(task.inScope).length === 0
    const isChecked = !onlyDocuments && !['review', 'requirements', 'plan', 'approval'].includes(kind)
    if (isChecked && present(task.verify).length === 0 && !existing?.has(task.id ?? '')) task.verify = checks
  }
}

interface Reporter {
  fault: Report
  missing: (key: string, message?: Message) => void
}

function present<Item>(items: readonly (Item | undefined)[]): Item[] {
  return items.filter((item) => item !== undefined)
}

function distinct(items: readonly (string | undefined)[]): string[] | undefined {
  const names = [...new Set(present(items))]
  return names.length > 0 ? names : undefined
}

function reportRepeats(names: (string | undefined)[], pathOf: (index: number) => PlanPath, report: Report): void {
  for (const [index, name] of names.entries()) {
    if (name !== undefined && names.indexOf(name) < index) report(pathOf(index), message('plan.repeated', { name }))
  }
}

function checkName(key: 'id' | 'name', name: string | undefined, { fault, missing }: Reporter): void {
  if (name === undefined) missing(key)
  else if (/[\p{Cc}\p{Zl}\p{Zp}]/u.test(name)) fault([key], message('plan.oneLine', { key }))
}

function readMember(draft: DraftMember, catalogue: Catalogue | undefined, reporter: Reporter): Member | undefined {
  checkName('name', draft.name, reporter)
  if (draft.name === undefined) return undefined
  const member: Member = {
    ...draft,
    name: draft.name,
    role: draft.role?.toLowerCase() ?? DEFAULT_ROLE,
    effort: draft.effort?.toLowerCase(),
    fallback: draft.fallback && { ...draft.fallback, effort: draft.fallback.effort?.toLowerCase() },
    keepContext: draft.keepContext ?? false,
    tools: distinct(draft.tools.map((tool) => tool?.toLowerCase())),
  }
  for (const name of member.tools?.filter((tool) => !HOST_TOOLS.includes(tool)) ?? [])
    reporter.fault(['tools'], message('plan.unknown.tool', { name, hint: suggestion(name, HOST_TOOLS) }))
  const wrong = catalogue && routeFault(member, catalogue)
  if (wrong) reporter.fault(wrong.path, wrong.message)
  const wrongFallback = catalogue && member.fallback && routeFault(member.fallback, catalogue)
  if (wrongFallback) reporter.fault(['fallback', ...wrongFallback.path], wrongFallback.message)
  return member
}

function readTask(draft: DraftTask, known: Known, reporter: Reporter): Contract | undefined {
  const { fault, missing } = reporter
  const id = draft.id ?? '?'
  const refer = (what: keyof Known | 'kind', typed: string | undefined, path: PlanPath): string | undefined => {
    if (typed === undefined) return undefined
    const names = what === 'kind' ? TASK_KINDS : known[what]
    const name = matchName(typed, names)
    if (name === undefined)
      fault(path, message(`plan.unknown.${what}`, { id, name: typed, hint: suggestion(typed, names) }))
    return name ?? (what === 'kind' ? undefined : typed)
  }
  const tasksIn = (key: 'dependsOn' | 'reviews'): string[] =>
    present(draft[key].map((typed, index) => refer('task', typed, [key, index])))
  const patternsIn = (key: 'inScope' | 'outOfScope'): string[] =>
    draft[key].flatMap((typed, index) => {
      if (typed === undefined) return []
      const pattern = normalizePattern(typed)
      if (leavesRepository(pattern)) fault([key, index], message('plan.outsideRepository', { pattern: typed }))
      if (pattern.startsWith('!')) fault([key, index], message('plan.negated', { pattern: typed }))
      return pattern
    })

  checkName('id', draft.id, reporter)
  if (!draft.title) missing('title')
  const kind = (refer('kind', draft.kind, ['kind']) ?? 'work') as TaskKind
  for (const key of CONTRACT_FIELDS[kind]) {
    if (present([draft[key]].flat()).length === 0) missing(key, message('plan.contractNeeds', { id, kind, key }))
  }
  const reviews = [...new Set(tasksIn('reviews'))]
  if (
    reviews.length > 0 &&
    (draft.kind ?? 'work').toLowerCase() === kind &&
    kind !== 'review' &&
    kind !== 'verification'
  ) {
    fault(['reviews'], message('plan.notAReview', { id }))
  }
  for (const [index, name] of draft.artifacts.entries()) {
    if (name !== undefined && !FILE_NAME.test(name)) fault(['artifacts', index], message('plan.artifactName', { name }))
  }
  const contract: Contract = {
    id,
    title: draft.title?.replace(/\s*[\n\r\u2028\u2029]\s*/g, ' ') ?? '',
    kind,
    member: refer('member', draft.member, ['member']),
    role: refer('role', draft.role, ['role']),
    description: draft.description,
    objective: draft.objective,
    acceptance: present(draft.acceptance),
    inScope: patternsIn('inScope'),
    outOfScope: patternsIn('outOfScope'),
    verify: present(draft.verify),
    dependsOn: [...new Set([...tasksIn('dependsOn'), ...reviews])],
    reviews,
    needsAcceptance: draft.needsAcceptance ?? false,
    phase: draft.phase?.toLowerCase(),
    artifacts: distinct(draft.artifacts),
    covers: distinct(draft.covers),
    position: draft.position,
  }
  return draft.id === undefined ? undefined : contract
}

/** The name as typed, or else the only one that differs from it in case or width alone. */
function matchName(typed: string, names: readonly string[]): string | undefined {
  if (names.includes(typed)) return typed
  const alike = names.filter((name) => foldName(name) === foldName(typed))
  return alike.length === 1 ? alike[0] : undefined
}
