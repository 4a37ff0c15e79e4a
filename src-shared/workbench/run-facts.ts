// What a run's own record says about how it went. Nothing here is typed in by a person, or taken on a member's word.
import { plannedTasks } from '../run/captain.ts'
import { acceptedHandIn, attemptsOf, checksOf, isFinished, isStrike, passed } from '../run/lookup.ts'
import { tokensIn, usageOf } from '../run/progress.ts'
import { judgesWork, type Round, roundsOf } from '../run/rounds.ts'
import type { Attempt, Objection, Run, Task } from '../run/run.ts'
import type { Finding } from '../run/submission.ts'

interface CommandFacts {
  command: string
  passes: number
  failures: number
  lastPassed: boolean
}

interface FindingFacts {
  /** Unique in the run, and the same in every round. */
  key: string
  /** As the last round that had it put it. */
  finding: Finding
  review: Task
  /** How many rounds had it. */
  rounds: number
  isRepaired: boolean
}

export interface RefusalFacts {
  key: string
  task: Task
  member: string
  objection: Objection
  /** The one that failed, if that was the objection. */
  command?: string
}

export interface Spending {
  member: string
  model: string
  tokens: number
}

export interface RunFacts {
  tasks: number
  finished: number
  /** The completed tasks of the plan that judge no other work, and those of them that needed no second try. */
  firstPass: { of: number; passed: number }
  commands: CommandFacts[]
  findings: FindingFacts[]
  refusals: RefusalFacts[]
  /** Rounds of review and verification that gave a verdict. */
  rounds: number
  repairs: number
  /** Time in which some task was at work, in whole minutes. */
  activeMs: number
  /** As a budget counts them: without those read from the provider's cache. */
  tokens: number
}

export function factsOf(run: Run): RunFacts {
  const tasks = plannedTasks(run)
  const { input, output } = usageOf(run.tasks)
  const work = tasks.filter((task) => isOwnWork(task) && task.state === 'completed')
  return {
    tasks: tasks.length,
    finished: tasks.filter(isFinished).length,
    firstPass: { of: work.length, passed: work.filter((task) => passedFirstTime(run, task)).length },
    commands: commandsOf(run),
    findings: findingsOf(run),
    refusals: run.tasks.flatMap(refusalsOf),
    rounds: tasks.filter((task) => judgesWork(task) && acceptedHandIn(task)).length,
    repairs: tasks.filter(({ kind, derived }) => kind === 'repair' && derived).length,
    activeMs: run.activeMs,
    tokens: input + output,
  }
}

/** Planned work, as against the judging, approving and repairing of it. */
export function isOwnWork(task: Task): boolean {
  return !task.derived && !judgesWork(task) && task.kind !== 'approval'
}

/** One attempt, no refused hand-in and no repair. */
export function passedFirstTime({ tasks }: Pick<Run, 'tasks'>, task: Task): boolean {
  const wasRepaired = tasks.some(({ kind, derived }) => kind === 'repair' && derived?.from === task.id)
  return task.earlier.length === 0 && refusalsOf(task).length === 0 && !wasRepaired
}

/** Those that the engine or a person found wanting. A conflict or unread mail is no fault of the work. */
export function refusalsOf(task: Task): RefusalFacts[] {
  return attemptsOf(task).flatMap(({ id, member, handIns }) =>
    handIns.flatMap(({ objection, checks }, index) => {
      const command = checks.find((check) => objection?.kind === 'check' && check.id === objection.check)?.command
      const isFault = objection && (isStrike(objection) || objection.kind === 'person')
      return isFault ? { key: `${id}/${index}`, task, member, objection, command } : []
    }),
  )
}

export function findingsOf(run: Pick<Run, 'tasks'>): FindingFacts[] {
  return run.tasks
    .filter((task) => judgesWork(task) && !task.derived?.from)
    .flatMap((review) => {
      const reports = roundsOf(run, review).flatMap(({ findings }) => findings)
      const byId = Map.groupBy(reports, ({ finding }) => finding.id ?? finding.problem)
      return [...byId].map(([id, same]) => {
        const { finding, fate } = same.at(-1) as Round['findings'][number]
        return { key: `${review.id}/${id}`, finding, review, rounds: same.length, isRepaired: fate === 'fixed' }
      })
    })
}

function commandsOf(run: Run): CommandFacts[] {
  const checks = [...run.tasks.flatMap(checksOf), ...run.finalChecks]
    .filter(({ purpose }) => purpose === 'verify')
    .toSorted((a, b) => a.startedAt - b.startedAt)
  return [...Map.groupBy(checks, ({ command }) => command)].map(([command, own]) => {
    const results = own.map(passed)
    const passes = results.filter(Boolean).length
    return { command, passes, failures: own.length - passes, lastPassed: results.at(-1) === true }
  })
}

/** One row for each meter, so a member or a model may come more than once. */
export function spendingOf(attempts: readonly Attempt[]): Spending[] {
  return attempts.flatMap(({ member, meters }) =>
    Object.values(meters).map((usage) => ({ member, model: usage.model, tokens: tokensIn(usage) })),
  )
}

/** Time in which at least one gate was open. */
export function waitedMs({ gates }: Pick<Run, 'gates'>, now: number): number {
  let [total, counted] = [0, 0]
  for (const { openedAt, closed } of gates.toSorted((a, b) => a.openedAt - b.openedAt)) {
    const end = closed?.at ?? now
    total += Math.max(0, end - Math.max(openedAt, counted))
    counted = Math.max(counted, end)
  }
  return total
}
