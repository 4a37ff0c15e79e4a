// How a person wants a run delivered, and what they should know first.
import * as z from 'zod'
import { acceptedHandIn } from './lookup.ts'
import { judgesWork, roundsOf } from './rounds.ts'
import type { Run, Task } from './run.ts'
import type { Finding } from './submission.ts'

export const SQUASHED = 'squashed'

export const deliveryWishesSchema = z.object({
  squash: z.boolean().optional(),
  /** By commit, or `SQUASHED`. A commit that has none here keeps its own. */
  messages: z.record(z.string(), z.string().trim().min(1).max(100_000)).optional(),
  /** A branch to make, instead of moving the one that the run started from. */
  branch: z.string().trim().min(1).max(200).optional(),
  /** Pushes `branch`, or else the run's own branch, instead of moving the one that the run started from. */
  push: z.object({ remote: z.string().min(1), pullRequest: z.boolean().optional() }).optional(),
})

export type DeliveryWishes = z.output<typeof deliveryWishesSchema>

export interface Delivered {
  branch: string
  commit: string
  remote?: string
  pullRequest?: string
}

/** A change that could make the checks pass without the work being right. */
export interface Flag {
  kind: 'test-deleted' | 'test-skipped' | 'test-script' | 'ci'
  path: string
}

export interface DeliveryChoices {
  /** Oldest first, without merges. */
  commits: { commit: string; message: string }[]
  squashedMessage: string
  remotes: string[]
  hasGh: boolean
  /** How many commits the user's branch has that the run has not. */
  behind: number
}

/** What the last round of each review or verification found, and nobody repaired. */
export function openFindings(run: Pick<Run, 'tasks'>): { task: Task; finding: Finding }[] {
  const firsts = run.tasks.filter((task) => judgesWork(task) && !task.derived)
  return firsts.flatMap((first) => {
    const last = roundsOf(run, first).findLast(({ check }) => acceptedHandIn(check))
    return last?.findings.map(({ finding }) => ({ task: last.check, finding })) ?? []
  })
}

/** Checks that failed and that a person let through: on a task, or on the final commit. */
export function waiversOf(run: Run): { command: string; commit: string; task?: Task }[] {
  const onTasks = run.tasks.flatMap((task) => {
    const { waived = [], merged } = acceptedHandIn(task) ?? {}
    return waived.map((command) => ({ command, commit: merged?.commit ?? run.head, task }))
  })
  const final = run.gates.flatMap(({ subject, closed }) =>
    subject.kind === 'final-check' && closed?.answer === 'waive' && subject.check.commit === run.head
      ? [subject.check, ...subject.alsoFailed]
      : [],
  )
  return [...onTasks, ...final.map(({ command, commit }) => ({ command, commit }))]
}
