// What a lasting member has done, read from the runs that it was in.
import type { HistoryEntry, MemberHistory } from '#shared/api/teams.ts'
import { attemptsOf } from '#shared/run/lookup.ts'
import { isErrand, tokensIn, usageOfAttempts } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import { isOwnWork, passedFirstTime } from '#shared/workbench/run-facts.ts'
import { identityOf } from '#shared/workbench/teams.ts'
import type { RunBook } from '../../runs/run-book.ts'
import type { Database } from '../../store/database.ts'

/** A run's entries, by member id. */
type Digest = Map<string | undefined, HistoryEntry[]>

const RUNS_OF_A_MEMBER = `
  SELECT state, (SELECT '[' || ifnull(group_concat(state ORDER BY position), '') || ']' FROM tasks WHERE run = runs.id) AS tasks
  FROM runs WHERE instr(state, json_quote(?))`

/** A member's runs are read once, and then followed. */
export class Histories {
  readonly #database: Database
  readonly #book: RunBook
  readonly #known = new Set<string>()
  readonly #digests = new Map<string, Digest>()
  readonly #changed = new Set<string>()

  constructor(database: Database, book: RunBook) {
    this.#database = database
    this.#book = book
    book.prependListener('change', ({ after }) => {
      if (this.#known.size > 0 && after.identities) this.#changed.add(after.id)
    })
  }

  of(member: string, limit: number): MemberHistory {
    const changed = [...this.#changed].map((id) => this.#book.get(id))
    for (const run of [...changed, ...(this.#known.has(member) ? [] : this.#runsOf(member))])
      this.#digests.set(run.id, entriesOf(run))
    this.#changed.clear()
    this.#known.add(member)
    const entries = [...this.#digests.values()].flatMap((digest) => digest.get(member) ?? [])
    const verdicts = entries.flatMap((entry) => entry.passedFirstTime ?? [])
    return {
      runs: new Set(entries.map(({ run }) => run)).size,
      tasks: entries.length,
      tokens: entries.reduce((sum, { tokens }) => sum + tokens, 0),
      firstPass: { of: verdicts.length, passed: verdicts.filter(Boolean).length },
      entries: entries.toSorted((a, b) => b.at - a.at).slice(0, limit),
    }
  }

  #runsOf(member: string): Run[] {
    return this.#database
      .prepare<[string], { state: string; tasks: string }>(RUNS_OF_A_MEMBER)
      .all(member)
      .map(({ state, tasks }) => ({ ...(JSON.parse(state) as Run), tasks: JSON.parse(tasks) as Run['tasks'] }))
  }
}

function entriesOf(run: Run): Digest {
  const entries: Digest = new Map()
  for (const task of run.tasks) {
    for (const [member, attempts] of Map.groupBy(attemptsOf(task), (one) => identityOf(run, one.member))) {
      const isHeld = attempts.at(-1) === task.attempt
      const isCutShort = run.phase === 'discarded' && task.state !== 'completed'
      const isJudged = isHeld && task.state === 'completed' && isOwnWork(task) && !isErrand(run)
      const own = entries.get(member) ?? []
      entries.set(member, own)
      own.push({
        run: run.id,
        goal: run.goal,
        task: task.id,
        title: task.title,
        state: isHeld && !isCutShort ? task.state : 'cancelled',
        at: Math.max(...attempts.map(({ startedAt }) => startedAt)),
        tokens: tokensIn(usageOfAttempts(attempts)),
        passedFirstTime: isJudged ? passedFirstTime(run, task) : undefined,
      })
    }
  }
  return entries
}
