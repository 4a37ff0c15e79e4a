// Keeps members' sessions in DSH in step with their attempts: interrupted when stopped, and freed when over.
import { findAttempt, frontierOf } from '#shared/run/frontier.ts'
import { memberByName } from '#shared/run/lookup.ts'
import type { DshHost } from '../../dsh/link.ts'
import type { RunChange } from '../../store/run-store.ts'
import { runIdIn } from '../rules/decision.ts'
import type { RunBook } from '../run-book.ts'
import { unopenedSessions } from '../steps/seat.ts'

// A call to the bridge fails only when DSH has gone away, and its sessions have then gone with it.
const ignore = (): void => {}

export function followChange(book: RunBook, { after, events }: RunChange, host: DshHost): void {
  for (const event of events) {
    const moved = event.type === 'task.moved' ? frontierOf(after).find(event.task)?.attempt : undefined
    if (moved) releaseIfOver(book, host, moved.id)
    if (event.type === 'attempt.stopped') host.bridge.interrupt(event.attempt).catch(ignore)
    if (event.type === 'attempt.retired') releaseIfOver(book, host, event.attempt)
  }
}

/** For sessions whose attempts ended while this DSH was out of reach. */
export function releaseLeftovers(book: RunBook, host: DshHost): void {
  for (const attempt of host.heldAttempts) releaseIfOver(book, host, attempt)
}

function releaseIfOver(book: RunBook, { bridge }: DshHost, id: string): void {
  const run = book.find(runIdIn(id))
  const found = run && findAttempt(run, id)
  if (found && found.attempt.endedAt === undefined) return
  const session = found?.attempt.seat?.session ?? ''
  if (unopenedSessions.delete(session)) bridge.forget(session).catch(ignore)
  const isAccepted = found?.attempt.handIns.at(-1)?.result === 'accepted'
  if (!isAccepted) bridge.interrupt(id).catch(ignore)
  const mayContinue = isAccepted && run && memberByName(run, found.attempt.member).keepContext
  bridge.release(id, !mayContinue).catch(ignore)
}
