// The lanes, sessions and gits that one run holds ready for its next tasks. All of it is a guess, and may be dropped at any time.
import { randomUUID } from 'node:crypto'
import { MEMBER_SESSION_PREFIX } from '#shared/bridge-protocol.ts'
import type { Route } from '#shared/dsh.ts'
import type { Lull } from '#shared/lull.ts'
import type { DshHost } from '../dsh/link.ts'
import { standByForCommits } from '../git/commits.ts'
import type { Lane } from '../lanes/lane.ts'
import type { Outlook } from './rules/outlook.ts'
import { type ReadiedLane, SpareLane } from './spare-lane.ts'
import type { Step, Workshop } from './step.ts'

// Whatever could not be readied is made when it is needed, and a fault is reported then.
const ignore = (): void => {}
const newSession = (): string => MEMBER_SESSION_PREFIX + randomUUID()

export class Reserve {
  readonly #shop: Workshop
  readonly #run: string
  readonly #lull: Lull
  readonly #onChange: () => void
  readonly #spares: SpareLane[] = []
  readonly #leaving = new Set<Promise<void>>()
  /** By lane, since a session's folder is fixed when it is made. */
  readonly #sessions = new Map<string, { session: string; isDue: boolean }>()
  #host?: DshHost
  #isCallingGits = false

  constructor(shop: Workshop, run: string, lull: Lull, onChange: () => void) {
    this.#shop = shop
    this.#run = run
    this.#lull = lull
    this.#onChange = onChange
  }

  keep({ spares, imminent, nextHead, lanesAtWork, lanesDue, route }: Outlook, host: DshHost): void {
    if (host !== this.#host) this.release()
    this.#host = host
    if (!route) return
    this.#callGits().catch(ignore)
    const { head, prepare } = this.#shop.book.get(this.#run)
    this.#giveUp(this.#spares.splice(spares))
    while (this.#spares.length < spares)
      this.#spares.push(new SpareLane(this.#shop, this.#run).fill(this.#lull.next(), this.#onChange))
    for (const [index, spare] of this.#spares.entries()) {
      if (index < imminent) spare.follow(nextHead)
      // Only a new manifest makes it worth following every landing.
      else if (prepare.length > 0) spare.follow(head)
    }
    for (const cwd of [...this.#spares.flatMap(({ root }) => root ?? []), ...lanesDue]) this.#expect(cwd, route, true)
    for (const cwd of lanesAtWork) this.#expect(cwd, route, false)
  }

  /** A lane whose task has just landed, with the files of `commit` in it and no others, is the quickest to ready. */
  inherit(lane: Lane, commit: string): void {
    this.#spares.unshift(
      new SpareLane(this.#shop, this.#run, { ...this.#shop.lanes.takeOver(lane), commit, checks: [] }),
    )
  }

  /**
   * A spare that is still being made or prepared is waited for only if the pool has no lane to give.
   * It is claimed before the first `await`, since `keep` follows at once and gives up what no coming task needs.
   */
  async takeLane(step: Step): Promise<ReadiedLane | undefined> {
    const spare =
      this.#spares.find(({ isWarm }) => isWarm) ??
      (this.#shop.lanes.hasFree({ commonDir: step.run.repository }) ? undefined : this.#spares[0])
    if (spare) this.#spares.splice(this.#spares.indexOf(spare), 1)
    return spare?.take(step)
  }

  /** A session id that nobody has used. DSH may have it open already. */
  takeSession(lane: string): string {
    const session = this.#sessions.get(lane)?.session ?? newSession()
    this.#sessions.delete(lane)
    return session
  }

  release(): void {
    this.#giveUp(this.#spares.splice(0))
    for (const { session } of this.#sessions.values()) this.#host?.bridge.forget(session).catch(ignore)
    this.#sessions.clear()
    this.#host = undefined
  }

  /** Resolves once nothing that was given up is using its lane. */
  async drain(): Promise<void> {
    await Promise.all(this.#leaving)
  }

  #expect(cwd: string, route: Route, isDue: boolean): void {
    const known = this.#sessions.get(cwd)
    if (known && (known.isDue || !isDue)) return
    const session = known?.session ?? newSession()
    this.#sessions.set(cwd, { session, isDue })
    this.#host?.bridge.expect({ session, cwd, route }, isDue).catch(ignore)
  }

  async #callGits(): Promise<void> {
    if (this.#isCallingGits) return
    this.#isCallingGits = true
    await this.#lull.next()
    this.#isCallingGits = false
    if (this.#host) await standByForCommits(await this.#shop.repositoryOf(this.#shop.book.get(this.#run)))
  }

  #giveUp(spares: SpareLane[]): void {
    for (const spare of spares) {
      const left = spare.giveUp().then(() => void this.#leaving.delete(left))
      this.#leaving.add(left)
    }
  }
}
