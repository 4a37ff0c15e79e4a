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
type Digest = { revision: number; entries: Map<string | undefined, HistoryEntry[]> }

export class Histories {
  readonly #database: Database
  readonly #book: Pick<RunBook, 'get'>
  /** So that only the runs which have changed are read again. */
  readonly #digests = new Map<string, Digest>()

  constructor(database: Database, book: Pick<RunBook, 'get'>) {
    this.#database = database
    this.#book = book
  }

  of(member: string, limit: number): MemberHistory {
    const entries = this.#database
      .prepare<[string], { id: string; revision: number }>(
        "SELECT id, state ->> 'revision' AS revision FROM runs WHERE instr(state, json_quote(?))",
      )
      .all(member)
      .flatMap(({ id, revision }) => this.#digest(id, revision).entries.get(member) ?? [])
    const verdicts = entries.flatMap((entry) => entry.passedFirstTime ?? [])
    return {
      runs: new Set(entries.map(({ run }) => run)).size,
      tasks: entries.length,
      tokens: entries.reduce((sum, { tokens }) => sum + tokens, 0),
      firstPass: { of: verdicts.length, passed: verdicts.filter(Boolean).length },
      entries: entries.toSorted((a, b) => b.at - a.at).slice(0, limit),
    }
  }

  #digest(id: string, revision: number): Digest {
    const known = this.#digests.get(id)
    const digest = known?.revision === revision ? known : { revision, entries: entriesOf(this.#book.get(id)) }
    this.#digests.set(id, digest)
    return digest
  }
}

function entriesOf(run: Run): Digest['entries'] {
  const entries: Digest['entries'] = new Map()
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
