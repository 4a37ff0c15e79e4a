// What follows a failed review or verification: repairs and another round, or a person.
import { message } from '#shared/i18n/message.ts'
import { pathMatcher } from '#shared/plan/scope.ts'
import { Refusal } from '#shared/problem.ts'
import { isSameName } from '#shared/run/artifacts.ts'
import type { RunFact } from '#shared/run/events.ts'
import { landedCommit, newTask, passed, taskById } from '#shared/run/lookup.ts'
import { roundsOf } from '#shared/run/rounds.ts'
import type { HandIn, Run, Task } from '#shared/run/run.ts'
import type { Finding } from '#shared/run/submission.ts'
import { askPerson, type Moment, move } from './decision.ts'
import { freeId } from './derived.ts'
import { holdDependents, landedPaths, orderRepair, originOf } from './repairs.ts'
import { describeFinding } from './replies.ts'

export function earlierFindings(run: Run, check: Task): Finding[] {
  const earlier = roundsOf(run, check).filter((round) => round.check.id !== check.id)
  return earlier.flatMap((round) => round.findings.map(({ finding }) => finding))
}

/** The planned work that a task judges: what it names, or else the nearest tasks before it that changed anything. */
export function sourcesOf(run: Run, check: Task): Task[] {
  const first = originOf(run, check)
  const named = first.reviews.map((id) => taskById(run, id))
  const before = new Set(named.length > 0 ? [] : first.dependsOn.map((id) => taskById(run, id)))
  for (const task of before) if (!landedCommit(task)) for (const id of task.dependsOn) before.add(taskById(run, id))
  const sources = [...named, ...[...before].filter(landedCommit)].map((task) => originOf(run, task))
  return [...new Set(sources)].filter((task) => task.state === 'completed')
}

export function followFailedRound(run: Run, check: Task, handIn: HandIn, moment: Moment): RunFact[] {
  const seen = new Set(earlierFindings(run, check).map(({ id }) => id))
  const reopened = (handIn.submission.findings ?? []).flatMap(({ id }) => (id !== undefined && seen.has(id) ? id : []))
  const round = check.derived?.round ?? 1
  if (reopened.length === 0 && round < moment.settings.mostRounds) return nextRound(run, check, handIn, moment)
  return askPerson(run, { kind: 'review', task: check.id, round, reopened })
}

interface RoundWishes {
  note?: string
  /** The repairs go to this member, or with `true` to anyone who is neither the author nor the judge. */
  reassign?: string | true
}

export function nextRound(
  run: Run,
  check: Task,
  handIn: HandIn,
  moment: Moment,
  { note, reassign }: RoundWishes = {},
): RunFact[] {
  const sources = sourcesOf(run, check)
  const failedChecks = handIn.checks.filter((one) => !passed(one))
  const bySource = Map.groupBy(handIn.submission.findings ?? [], (finding) => ownerOf(finding, sources))
  const repairs = [...bySource].flatMap(([source, findings]) => {
    if (!source) return []
    const candidates = reassign === undefined ? undefined : standIns(run, source, check, reassign)
    const order = { source, faults: findings.map(describeFinding), after: check.id, note, failedChecks, candidates }
    return orderRepair(run, order, moment)
  })

  const repairIds = repairs.map((repair) => repair.id)
  const from = originOf(run, check).id
  const next: Task = {
    ...newTask({ ...check, position: undefined }, check.candidates),
    id: freeId(run, from, 2).id,
    dependsOn: [...new Set([check.id, ...repairIds, ...check.reviews])],
    reviews: check.reviews.length > 0 ? [...new Set([...check.reviews, ...repairIds])] : [],
    derived: { from, round: (check.derived?.round ?? 1) + 1 },
  }
  return [
    move(check, 'completed'),
    ...repairs.flatMap((repair) => repair.facts),
    { type: 'task.added', task: next },
    ...holdDependents(run, new Map([[check.id, next.id]])),
  ]
}

function ownerOf({ file, problem }: Finding, sources: Task[]): Task | undefined {
  return (
    sources.find((source) => landedPaths(source).some((path) => path === file)) ??
    sources.find((source) => source.artifacts?.some((name) => isSameName(name, file?.split(/[\\/]/).at(-1) ?? ''))) ??
    sources.find((source) => file !== undefined && pathMatcher(source.inScope)(file)) ??
    sources.find((source) =>
      [...landedPaths(source), ...(source.artifacts ?? [])].some((path) => problem.includes(path)),
    ) ??
    sources[0]
  )
}

function standIns(run: Run, source: Task, check: Task, wanted: string | true): string[] {
  const repairs = run.tasks.filter((task) => task.derived?.from === source.id)
  const barred = [(repairs.at(-1) ?? source).attempt?.member, check.attempt?.member]
  const others = run.members
    .map(({ name }) => name)
    .filter((name) => !barred.includes(name) && (wanted === true || name === wanted))
  if (others.length === 0) throw new Refusal('input', message('problem.noStandIn', { task: source.title }))
  return others
}
