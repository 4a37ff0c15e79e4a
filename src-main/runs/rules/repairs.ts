// Tasks that the engine derives: a repair and a new review from a failed review, and a repair from failed final checks.
import { message } from '#shared/i18n/message.ts'
import { pathMatcher } from '#shared/plan/scope.ts'
import { suitedMembers } from '#shared/plan/staffing.ts'
import type { RunFact } from '#shared/run/events.ts'
import { isFinished, newTask, taskById } from '#shared/run/lookup.ts'
import type { Check, Run, Task } from '#shared/run/run.ts'
import type { Finding, Submission } from '#shared/run/submission.ts'
import { askPerson, type Moment } from './decision.ts'

const MOST_REVIEWS = 3

export function followReview(run: Run, review: Task, submission: Submission, moment: Moment): RunFact[] {
  const round = review.derived?.round ?? 1
  return round < MOST_REVIEWS
    ? repairAfterReview(run, review, submission, moment)
    : askPerson(run, { kind: 'review', task: review.id })
}

export function repairAfterReview(
  run: Run,
  review: Task,
  { findings = [] }: Submission,
  moment: Moment,
  note?: string,
): RunFact[] {
  const first = taskById(run, review.derived?.from ?? review.id)
  const sources = first.reviews.map((id) => taskById(run, id))
  const built = sources.filter((source) => source.state === 'completed')
  const ownerOf = ({ file }: Finding): Task | undefined =>
    built.find((source) => file !== undefined && touched(source, file)) ??
    built.find((source) => file !== undefined && pathMatcher(source.inScope)(file)) ??
    built[0] ??
    sources[0]

  const repairs = [...Map.groupBy(findings, ownerOf)].flatMap(([source, own]): Task[] =>
    source ? [{ ...repairOf(run, source, own.map(describeFinding), moment, note), dependsOn: [review.id] }] : [],
  )

  const repairIds = repairs.map((repair) => repair.id)
  const next: Task = {
    ...newTask({ ...review, position: undefined }, review.candidates),
    id: freeId(run, first.id, 2).id,
    dependsOn: [review.id, ...repairIds],
    reviews: [...review.reviews, ...repairIds],
    derived: { from: first.id, round: (review.derived?.round ?? 1) + 1 },
  }
  return [
    { type: 'task.moved', task: review.id, state: 'completed' },
    ...[...repairs, next].map((task): RunFact => ({ type: 'task.added', task })),
    ...holdDependents(run, new Map([[review.id, next.id]])),
  ]
}

/** For the author of `source`, under the same scope and checks. */
export function repairOf(run: Run, source: Task, faults: string[], { say }: Moment, note?: string): Task {
  const { id, round } = freeId(run, `${source.id}-repair`, 1)
  const repair = blankRepair(id, say(message('derived.repair', { title: source.title })))
  const member = run.members.find(({ name }) => name === source.attempt?.member)?.name
  return {
    ...repair,
    member,
    candidates: suitedMembers({ ...repair, member }, run.members),
    objective: say(message('derived.repairObjective', { title: source.title })),
    description: [source.objective, source.description, note].filter(Boolean).join('\n\n') || undefined,
    acceptance: [...faults, ...source.acceptance],
    inScope: source.inScope,
    outOfScope: source.outOfScope,
    verify: source.verify,
    needsAcceptance: source.needsAcceptance,
    dependsOn: [source.id],
    derived: { from: source.id, round },
  }
}

/** Unstarted tasks that depend on a key of `sequels` will wait for its value as well. */
export function holdDependents(run: Run, sequels: Map<string, string>): RunFact[] {
  return run.tasks.flatMap((task): RunFact[] => {
    const added = task.dependsOn.flatMap((id) => sequels.get(id) ?? [])
    if (added.length === 0 || task.attempt || isFinished(task)) return []
    return [{ type: 'task.rewired', task: task.id, dependsOn: [...task.dependsOn, ...added] }]
  })
}

export function repairFinalChecks(run: Run, failedChecks: Check[], { say }: Moment, note?: string): RunFact {
  const { id, round } = freeId(run, 'final-repair', 1)
  const repair = blankRepair(id, say(message('derived.finalRepair')))
  const awaited = new Set(run.tasks.flatMap((task) => task.dependsOn))
  return {
    type: 'task.added',
    task: {
      ...repair,
      candidates: suitedMembers(repair, run.members),
      objective: say(message('derived.finalRepairObjective')),
      description: note,
      verify: failedChecks.filter((check) => check.purpose === 'verify').map((check) => check.command),
      dependsOn: run.tasks.filter((task) => !awaited.has(task.id)).map((task) => task.id),
      derived: { round, failedChecks },
    },
  }
}

function blankRepair(id: string, title: string): Task {
  const lists = { acceptance: [], inScope: [], outOfScope: [], verify: [], dependsOn: [], reviews: [] }
  return newTask({ id, title, kind: 'repair', needsAcceptance: false, ...lists }, [])
}

export function touched(task: Task, file: string): boolean {
  return task.attempt?.handIns.at(-1)?.work?.files.some(({ path }) => path === file) ?? false
}

function freeId(run: Run, stem: string, from: number): { id: string; round: number } {
  let round = from
  while (run.tasks.some((task) => task.id === `${stem}-${round}`)) round++
  return { id: `${stem}-${round}`, round }
}

export function describeFinding({ id, severity, problem, requiredFix, file, line }: Finding): string {
  const place = file === undefined ? undefined : [file, line].filter(Boolean).join(':')
  return `[${[id, severity, place].filter(Boolean).join(', ')}] ${problem} → ${requiredFix}`
}
