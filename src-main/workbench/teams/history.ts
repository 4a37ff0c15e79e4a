// What a lasting member has done, read from the runs that it was in.
import type { HistoryEntry, MemberHistory } from '#shared/api/teams.ts'
import { attemptsOf } from '#shared/run/lookup.ts'
import { isErrand, tokensIn, usageOfAttempts } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import { isOwnWork, passedFirstTime } from '#shared/workbench/run-facts.ts'
import { identityOf } from '#shared/workbench/teams.ts'

type Entry = { member: string; entry: HistoryEntry }

export function historyOf(member: string, everyones: Entry[], limit: number): MemberHistory {
  const entries = everyones.filter((one) => one.member === member).map(({ entry }) => entry)
  const verdicts = entries.flatMap((entry) => entry.passedFirstTime ?? [])
  return {
    runs: new Set(entries.map(({ run }) => run)).size,
    tasks: entries.length,
    tokens: entries.reduce((sum, { tokens }) => sum + tokens, 0),
    firstPass: { of: verdicts.length, passed: verdicts.filter(Boolean).length },
    entries: entries.toSorted((a, b) => b.at - a.at).slice(0, limit),
  }
}

export function entriesOf(run: Run): Entry[] {
  return run.tasks.flatMap((task) =>
    [...Map.groupBy(attemptsOf(task), (one) => identityOf(run, one.member))].flatMap(([member, attempts]) => {
      if (member === undefined) return []
      const isHeld = attempts.at(-1) === task.attempt
      const isCutShort = run.phase === 'discarded' && task.state !== 'completed'
      const isJudged = isHeld && task.state === 'completed' && isOwnWork(task) && !isErrand(run)
      const entry: HistoryEntry = {
        run: run.id,
        goal: run.goal,
        task: task.id,
        title: task.title,
        state: isHeld && !isCutShort ? task.state : 'cancelled',
        at: Math.max(...attempts.map(({ startedAt }) => startedAt)),
        tokens: tokensIn(usageOfAttempts(attempts)),
        passedFirstTime: isJudged ? passedFirstTime(run, task) : undefined,
      }
      return { member, entry }
    }),
  )
}
