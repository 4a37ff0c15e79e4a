// Compares the rooms' open wakes with their errands, and does what is missing. It stores nothing of its own.
import { hash } from 'node:crypto'
import { type Message, message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { openGates } from '#shared/run/gate.ts'
import { isFinished, required } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { ROOM_LIMITS, type Wake, type WakeState } from '#shared/workbench/rooms.ts'
import { answerOf, readyErrand } from '../../runs/errands.ts'
import { discardRun } from '../../runs/rules/controls.ts'
import type { RunBook } from '../../runs/run-book.ts'
import { describeWake } from './context.ts'
import type { OpenWake } from './post-log.ts'
import type { Talk } from './talk.ts'

const STORAGE_RETRY_MS = 3000

interface Surroundings {
  book: RunBook
  /** Why no model can be called now. */
  obstacle: () => 'app' | 'dsh' | undefined
  /** Where a room's wakes stand has changed. */
  onChange: (room: string) => void
  stopping: AbortSignal
}

type Queued = OpenWake & { id: string; state: WakeState; errand?: Run }

/** A wake can have only one errand, whatever restarts come between. */
const errandIdOf = ({ room, post, member }: OpenWake): string =>
  hash('sha256', JSON.stringify([room, post.seq, post.at, member.id])).slice(0, 16)

const hasEnded = (errand: Run): boolean => errand.tasks.every(isFinished)

export class Dispatcher {
  readonly #talk: Talk
  readonly #around: Surroundings
  /** By member. */
  readonly #wokenAt = new Map<string, number>()
  readonly #starting = new Set<string>()
  #flushed = new Set<string>()
  /** By room, its wakes as they were last announced. */
  #announced = new Map<string, string>()
  #timer?: NodeJS.Timeout

  constructor(talk: Talk, around: Surroundings) {
    this.#talk = talk
    this.#around = around
  }

  wakes(): Wake[] {
    return this.#queue().map(({ room, post: { seq, at }, member, reason, state, errand }) => {
      return { room, seq, at, member, reason, state, run: errand?.id }
    })
  }

  flush(): number {
    const queue = this.#queue()
    this.#flushed = new Set(queue.map(({ id }) => id))
    this.nudge()
    return queue.filter(({ state }) => state === 'throttled').length
  }

  cancel(room: string, seq: number, member: string): void {
    const wake = this.#queue().find((one) => one.room === room && one.post.seq === seq && one.member.id === member)
    if (wake) this.#talk.fail(wake, [message('rooms.cause.cancelled')], wake.errand?.id)
  }

  /** Never at once, since it is called from inside the book's and the records' events. */
  nudge(afterMs = 0): void {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => this.#orRetry(() => this.#reconcile()), afterMs).unref()
  }

  /** What cannot be stored now is still missing later. The engine's own warning says that the disk is full. */
  #orRetry(work: () => void): void {
    try {
      if (!this.#around.stopping.aborted) work()
    } catch {
      this.nudge(STORAGE_RETRY_MS)
    }
  }

  #reconcile(): void {
    const { book } = this.#around
    for (const wake of this.#queue()) this.#settle(wake)
    const queue = this.#queue()
    const wanted = new Set(queue.map(({ id }) => id))
    for (const run of book.unsettled())
      if (run.origin?.kind === 'room' && !wanted.has(run.id) && !hasEnded(run)) book.decide(run.id, discardRun)

    const rests = queue.filter(({ state }) => state === 'throttled').map((wake) => this.#restLeft(wake))
    if (rests.length > 0) this.nudge(Math.min(...rests))
    for (const wake of queue)
      if (wake.state === 'starting' && !this.#starting.has(wake.member.id)) void this.#start(wake)
    this.#announce(queue)
  }

  #settle(wake: Queued): void {
    const { errand } = wake
    const answer = errand && answerOf(errand)
    if (errand && answer !== undefined) {
      // Nobody opens an errand's own room, so what the member left there for the person goes with its answer.
      const asides = errand.posts.filter(({ kind, from, to }) => kind === 'message' && from && !to)
      return this.#talk.answer(wake, [...asides.map(({ text }) => text), answer].join('\n\n'), errand.id)
    }
    const cause = this.#causeToEnd(wake)
    if (cause) this.#talk.fail(wake, [cause], errand?.id)
  }

  #causeToEnd({ room, member, errand }: Queued): Message | undefined {
    const { records } = this.#talk
    if (errand && hasEnded(errand)) return message('rooms.cause.dropped')
    if (records.get('room', room).isArchived) return message('rooms.cause.archived')
    if (records.find('member', member.id)?.isRetired !== false) return message('rooms.cause.retired')
    return this.#talk.company(room).present.some(({ id }) => id === member.id) ? undefined : message('rooms.cause.left')
  }

  async #start(wake: Queued): Promise<void> {
    const member = wake.member.id
    this.#starting.add(member)
    const start = await this.#ready(wake).catch((error: unknown) => (): void => {
      const causes = Refusal.from(error).problems.map((problem) => problem.message)
      this.#talk.fail(wake, causes)
    })
    this.#starting.delete(member)
    this.nudge()
    this.#orRetry(() => {
      if (!this.#queue().some(({ id, state }) => id === wake.id && state === 'starting')) return
      if (start()) this.#wokenAt.set(member, this.#talk.now())
    })
  }

  async #ready(wake: Queued): Promise<() => Run> {
    const { records, log } = this.#talk
    const { book } = this.#around
    const [room, member] = [records.get('room', wake.room), records.get('member', wake.member.id)]
    return await readyErrand(book, {
      id: wake.id,
      origin: { kind: 'room', id: room.id, key: `${wake.post.seq}:${member.id}` },
      member,
      workspace: required(room.workspace, 'a repository'),
      task: 'reply',
      title: book.moment().say(message('rooms.errand', { name: member.name, room: room.name })),
      description: describeWake(log, wake),
    })
  }

  #queue(): Queued[] {
    const { records, log } = this.#talk
    const queue = records.all('room').flatMap(({ id: room, workspace }) =>
      log.openWakes(room).map((wake, index, all): Queued => {
        const id = errandIdOf(wake)
        const isFirst = all.findIndex(({ member }) => member.id === wake.member.id) === index
        const errand = isFirst ? this.#around.book.find(id) : undefined
        const rests = this.#restLeft({ ...wake, id }) > 0
        const waiting = !isFirst ? 'earlier' : workspace ? this.#around.obstacle() : 'repository'
        const state = errand ? this.#stateOf(errand) : (waiting ?? (rests ? 'throttled' : 'starting'))
        return { ...wake, id, errand, state }
      }),
    )
    return queue.toSorted((a, b) => a.post.at - b.post.at)
  }

  #stateOf(errand: Run): WakeState {
    if (openGates(errand).length > 0) return 'gate'
    if (errand.paused) return 'paused'
    return this.#around.obstacle() ?? (errand.tasks[0]?.state === 'pending' ? 'slot' : 'answering')
  }

  #restLeft({ id, member }: Pick<Queued, 'id' | 'member'>): number {
    const rested = this.#talk.now() - (this.#wokenAt.get(member.id) ?? -Infinity)
    // Less than nothing: the clock was set back.
    return this.#flushed.has(id) || rested < 0 ? 0 : Math.max(0, ROOM_LIMITS.throttleMs - rested)
  }

  #announce(queue: Queued[]): void {
    const before = this.#announced
    const byRoom = Map.groupBy(queue, ({ room }) => room)
    this.#announced = new Map(
      byRoom.entries().map(([room, own]) => [room, own.map(({ id, state }) => id + state).join()]),
    )
    for (const room of new Set([...before.keys(), ...byRoom.keys()]))
      if (before.get(room) !== this.#announced.get(room)) this.#around.onChange(room)
  }
}
