// One life of DSH with the bridge in it, as `src-bridge` behaves. Its sessions die with it.
import assert from 'node:assert/strict'
import { EventEmitter, once } from 'node:events'
import type { BridgeCalls, CommandRequest, CommandResult, EngineCalls, MemberSpec } from '#shared/bridge-protocol.ts'
import type { Catalogue } from '#shared/dsh.ts'
import { Line } from './line.ts'
import { BUG } from './model.ts'
import { checkOf, PREPARE } from './plans.ts'
import { type Ask, Session } from './session.ts'
import type { World } from './world.ts'

const CATALOGUE: Catalogue = { models: [], default: { provider: 'sim', model: 'usual' } }

export class Dsh {
  readonly sessions = new Map<string, Session>()
  /** By session, its lane. */
  readonly expected = new Map<string, string>()
  readonly #world: World
  readonly #connections = new EventEmitter().setMaxListeners(0)
  readonly #attaching = new Map<string, Promise<number>>()
  #engine?: { line: Line; calls: EngineCalls }
  #roster: Promise<unknown> = Promise.resolve()

  constructor(world: World) {
    this.#world = world
  }

  connect(calls: EngineCalls): { line: Line; bridge: Omit<BridgeCalls, 'describe' | 'claim'> } {
    const line = new Line(this.#world.scheduler)
    this.#engine = { line, calls }
    this.#connections.emit('connected')
    this.expected.clear()
    const stopped = new Set<string>()
    const call = <Result>(label: string, answer: () => Result | Promise<Result>): Promise<Result> =>
      line.call('dsh', label, answer)
    const runTurn: BridgeCalls['runTurn'] = async (attempt, turn) =>
      (await this.#attached(attempt))?.runTurn(turn) ?? { kind: 'interrupted' }
    return {
      line,
      bridge: {
        catalogue: async () => CATALOGUE,
        attach: (spec) => call(`attach ${spec.attempt}`, () => this.#attachInTurn(spec)),
        // oxlint-disable-next-line typescript/no-misused-promises -- Over a line, every call gives a promise.
        expect: ({ session, cwd }) => call('expect a session', () => void this.expected.set(session, cwd)),
        forget: (session) => call('forget a session', () => void this.expected.delete(session)),
        runTurn: (attempt, turn, text) => call(`turn ${turn} of ${attempt}`, () => runTurn(attempt, turn, text)),
        interrupt: (attempt) =>
          call(`interrupt ${attempt}`, async () => (await this.#attached(attempt))?.interrupt('cancelled')),
        release: (attempt) => call(`release ${attempt}`, async () => this.#release(await this.#attached(attempt))),
        runCommand: (id, request) => call(request.command, () => this.#runCommand(request, () => stopped.has(id))),
        // oxlint-disable-next-line typescript/no-misused-promises -- Over a line, every call gives a promise.
        stopCommand: (id) => call('stop a command', () => void stopped.add(id)),
      },
    }
  }

  kill(): void {
    this.#world.scheduler.kill('dsh')
    this.#engine?.line.close('engine')
  }

  /** What the bridge does once the engine has stayed away for its grace period. */
  abandonTurns(): void {
    for (const session of this.sessions.values()) void session.interrupt('interrupted')
  }

  /** Waits for an engine, and asks again if it goes away before it answers. */
  readonly #ask: Ask = async <Answer>(
    label: string,
    question: (engine: EngineCalls) => Answer,
    signal?: AbortSignal,
  ): Promise<Awaited<Answer>> => {
    const { scheduler } = this.#world
    for (;;) {
      while (!this.#engine || this.#engine.line.isClosed) await once(this.#connections, 'connected')
      const { line, calls } = this.#engine
      const send = (): Promise<Answer> => {
        signal?.throwIfAborted()
        return line.call('engine', label, () => question(calls))
      }
      try {
        if (scheduler.mishap('call duplicated', 40)) await send().catch(() => {})
        return await send()
      } catch (error) {
        if (!line.isClosed) throw error
        scheduler.note('held call asked again')
      }
    }
  }

  #workingOn(attempt: string): Session | undefined {
    return this.sessions.values().find(({ spec }) => spec.attempt === attempt)
  }

  async #attach(spec: MemberSpec): Promise<number> {
    const live = this.sessions.get(spec.session)
    if (live?.spec.attempt === spec.attempt && (live.isBusy || live.spec.route.model === spec.route.model))
      return live.lastTurn
    if (live && live.spec.attempt !== spec.attempt) this.#world.scheduler.note('session taken over')
    const expectedIn = this.expected.get(spec.session)
    if (expectedIn) this.#world.scheduler.note('session opened ahead')
    assert.equal(expectedIn ?? spec.cwd, spec.cwd, 'a session works in the lane that it was opened in')
    this.expected.delete(spec.session)
    await this.#release(live)
    await this.#release(this.#workingOn(spec.attempt))
    this.sessions.set(spec.session, new Session(this.#world, spec, this.#ask))
    return 0
  }

  async #release(session: Session | undefined): Promise<void> {
    await session?.whenIdle()
    if (session && this.sessions.get(session.spec.session) === session) this.sessions.delete(session.spec.session)
  }

  #attachInTurn(spec: MemberSpec): Promise<number> {
    const attaching = this.#roster.then(() => this.#attach(spec))
    this.#roster = attaching
    this.#attaching.set(spec.attempt, attaching)
    return attaching
  }

  async #attached(attempt: string): Promise<Session | undefined> {
    await this.#attaching.get(attempt)
    return this.#workingOn(attempt)
  }

  async #runCommand({ command, cwd }: CommandRequest, isStopped: () => boolean): Promise<CommandResult> {
    const { repository, scheduler, passes } = this.#world
    const { head, files, hasIgnored } = repository.lane(cwd)
    const { run } = this.#world
    assert(run.startedAt !== undefined, 'no command runs before approval')
    const isUnclaimed = !run.tasks.some(
      ({ state, attempt }) => state === 'running' && (attempt?.seat?.lane ?? cwd) === cwd,
    )
    if (command === PREPARE && isUnclaimed && run.tasks.some(({ state }) => state === 'pending'))
      scheduler.note('lane prepared ahead')
    await scheduler.wait('dsh', `${command} ends`)
    if (isStopped()) return { exitCode: null, timedOut: false, output: '' }
    // It traps the signal, and exits as if all were well.
    if (scheduler.mishap('command timed out', 25)) return { exitCode: 0, timedOut: true, output: '' }
    const hasBug = Object.entries(files).some(([path, text]) => command === checkOf(path) && text.includes(BUG))
    if (hasBug && !hasIgnored) return { exitCode: 1, timedOut: false, output: BUG }
    if (command !== PREPARE && repository.lanes.get(cwd)?.files === files)
      passes.push({ command, commit: head, files, pristine: !hasIgnored })
    return { exitCode: 0, timedOut: false, output: '' }
  }
}
