// A member's live session. Turns are joined by number, and each request and tool call is put to the engine first.
import { addAbortListener } from 'node:events'
import type { EngineCalls, MemberSpec, TurnEnd } from '#shared/bridge-protocol.ts'
import { type Call, nextReply } from './model.ts'
import type { World } from './world.ts'

export type Ask = <Answer>(
  label: string,
  question: (engine: EngineCalls) => Answer,
  signal?: AbortSignal,
) => Promise<Awaited<Answer>>

type Cancellation = 'cancelled' | 'interrupted'

export class Session {
  readonly spec: MemberSpec
  lastTurn = 0
  readonly #world: World
  readonly #ask: Ask
  readonly #meter: string
  #end: Promise<TurnEnd> = Promise.resolve({ kind: 'cancelled' })
  #cancel = new AbortController()
  #turnsUnderWay = 0
  #requests = 0

  constructor(world: World, spec: MemberSpec, ask: Ask) {
    this.#world = world
    this.spec = spec
    this.#ask = ask
    this.#meter = world.newId('meter')
  }

  get isBusy(): boolean {
    return this.#turnsUnderWay > 0
  }

  runTurn(number: number): Promise<TurnEnd> {
    if (number === this.lastTurn) {
      this.#world.scheduler.note('turn joined')
      return this.#end
    }
    const { signal } = this.#cancel
    this.lastTurn = number
    this.#turnsUnderWay++
    return (this.#end = this.#end.then(() => this.#turn(signal)).finally(() => this.#turnsUnderWay--))
  }

  interrupt(kind: Cancellation): Promise<void> {
    this.#cancel.abort(kind)
    this.#cancel = new AbortController()
    return this.whenIdle()
  }

  async whenIdle(): Promise<void> {
    while (this.isBusy) await this.#end
  }

  async #turn(signal: AbortSignal): Promise<TurnEnd> {
    const { attempt } = this.spec
    const { scheduler } = this.#world
    const stopped: TurnEnd = { kind: 'stopped', lastWords: 'Done, I think.' }
    try {
      for (;;) {
        const request = this.#world.newId('request')
        if (!(await this.#put('vet a request', signal, (engine) => engine.vetRequest(attempt, request)))) return stopped
        const { calls = [], error, takesMs } = nextReply(this.#world, this.spec)
        await unlessAborted(signal, scheduler.wait('dsh', `the model answers ${attempt}`, takesMs))
        if (error) return { kind: 'error', code: error, detail: error, at: Date.now() }
        const usage = { calls: ++this.#requests, input: 0, cached: 0, output: 0 }
        this.#ask(`meter ${attempt}`, (engine) => engine.meter(attempt, this.#meter, usage)).catch(() => {})
        if (calls.length === 0) return stopped
        for (const call of calls) if (await this.#endsTurn(call, signal)) return stopped
      }
    } catch (error) {
      if (signal.aborted) return { kind: signal.reason as Cancellation }
      return { kind: 'error', code: 'UNKNOWN', detail: String(error), at: Date.now() }
    }
  }

  /** A call that fails or is refused is the model's to deal with, so the turn goes on. */
  async #endsTurn({ name, args, needsApproval, effect }: Call, signal: AbortSignal): Promise<boolean> {
    const { attempt, cwd } = this.spec
    const call = { id: this.#world.newId('call'), attempt, name, args }
    try {
      if (!effect) return (await this.#put(name, signal, (engine) => engine.callTool(call))).endsTurn
      if (await this.#put(`vet ${name}`, signal, (engine) => engine.vetTool(call))) return false
      const approval = { ...call, tool: name, reason: 'Needs the network' }
      if (needsApproval && !(await this.#put('approve', signal, (engine) => engine.approve(approval)))) return false
    } catch {
      signal.throwIfAborted()
      return false
    }
    // A command that has started runs to its end, even in a turn that is cancelled.
    await this.#world.scheduler.wait('dsh', `${name} runs for ${attempt}`)
    this.#world.commands.push({ attempt, lane: cwd })
    effect()
    return false
  }

  #put<Answer>(
    label: string,
    signal: AbortSignal,
    question: (engine: EngineCalls) => Answer,
  ): Promise<Awaited<Answer>> {
    signal.throwIfAborted()
    return unlessAborted(signal, this.#ask(`${label} for ${this.spec.attempt}`, question, signal))
  }
}

function unlessAborted<Value>(signal: AbortSignal, promise: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(new Error('The turn was cancelled')))
    void promise.then(resolve, reject).finally(() => listener[Symbol.dispose]())
  })
}
