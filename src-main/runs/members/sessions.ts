// Frees members' sessions in DSH once their tasks are over.
import { isFinished, memberByName } from '#shared/run/lookup.ts'
import type { DshHost } from '../../dsh/link.ts'
import type { RunChange } from '../../store/run-store.ts'
import { runIdIn, taskOfAttempt } from '../rules/decision.ts'
import type { RunBook } from '../run-book.ts'

export function releaseFinished(book: RunBook, { after, events }: RunChange, host: DshHost | undefined): void {
  const moved = new Set(events.flatMap((event) => (event.type === 'task.moved' ? event.task : [])))
  for (const { id, attempt } of after.tasks) if (host && attempt && moved.has(id)) releaseIfOver(book, host, attempt.id)
}

/** For sessions whose tasks ended while this DSH was out of reach. */
export function releaseLeftovers(book: RunBook, host: DshHost): void {
  for (const attempt of host.heldAttempts) releaseIfOver(book, host, attempt)
}

function releaseIfOver(book: RunBook, host: DshHost, attempt: string): void {
  const run = book.find(runIdIn(attempt))
  const task = run && taskOfAttempt(run, attempt)
  if (task && !isFinished(task)) return
  const mayContinue = run && task && memberByName(run, task.attempt.member).keepContext
  // If DSH goes away meanwhile, the session has gone with it.
  host.bridge.release(attempt, !mayContinue).catch(() => {})
}
