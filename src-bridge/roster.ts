// The members that are live in this DSH, and the guards that apply to every member session, live or not.
import { isDeepStrictEqual } from 'node:util'
import { type ExpectedSession, MEMBER_SESSION_PREFIX, type MemberSpec } from '#shared/bridge-protocol.ts'
import type { Route } from '#shared/dsh.ts'
import { Lull } from '#shared/lull.ts'
import { Turnstile } from '#shared/turnstile.ts'
import { EarlySession } from './early-session.ts'
import type { EngineLine } from './engine-line.ts'
import {
  AGENT_PRESET,
  type AgentHandle,
  type Host,
  IS_STORED,
  requireCapabilities,
  reserveLog,
  runsHooks,
  selectionOf,
} from './host.ts'
import { Member } from './member.ts'

const NOT_AT_WORK = 'This session belongs to DSH Control Room and is not at work on a task, so its tools are off.'

export class Roster {
  readonly #host: Host
  readonly #members = new Map<string, Member>()
  readonly #queues = new Map<string, Promise<unknown>>()
  readonly #expected = new Map<string, ExpectedSession & { engine: EngineLine; early?: EarlySession }>()
  /** Stored early, and not yet attached. Just after closing one, DSH would let it be created again, and fail its turn. */
  readonly #stored = new Set<string>()
  /** By attempt. */
  readonly #attaching = new Map<string, Promise<Member>>()
  readonly #lull = new Lull()
  readonly #starts = new Turnstile()

  constructor(host: Host) {
    this.#host = host
    host.on('session/event', (session, event) => {
      const member = this.#members.get(session.id)
      if (member && event.type !== 'assistant/chunk') this.#lull.stir()
      member?.observe(event)
    })
    host.on('agent/disposed', ({ agent }) => void this.#members.delete(agent.id))
    // DSH's own window can wake a member's session without our rules, in a lane that has passed to another task.
    host.on(
      'tools/pre-execute',
      async (execution, next) => {
        const session = execution.agent?.id
        if (!session?.startsWith(MEMBER_SESSION_PREFIX)) return next()
        const member = this.#members.get(session)
        const reason = member ? await member.vet(execution) : NOT_AT_WORK
        return reason ? { kind: 'deny', reason } : next()
      },
      { prepend: true },
    )
    // It becomes a gate, since a prompt in DSH's window that nobody is watching would be a silent stall.
    host.on(
      'approval/request',
      async (request, next) => {
        if (!request.agent.id.startsWith(MEMBER_SESSION_PREFIX)) return next()
        return (await this.#members.get(request.agent.id)?.approve(request)) ? 'allowed-once' : 'rejected'
      },
      { prepend: true },
    )
  }

  /** Waits for an `attach` that is under way, so that calls about one attempt take effect in order. */
  async workingOn(attempt: string): Promise<Member | undefined> {
    await this.#attaching.get(attempt)?.catch(() => {})
    return this.#liveOn(attempt)
  }

  attemptsOf(engine: EngineLine): string[] {
    return [...this.#members.values()].flatMap((member) => (member.engine === engine ? [member.spec.attempt] : []))
  }

  async attach(spec: MemberSpec, isNew: boolean, engine: EngineLine): Promise<Member> {
    const attaching = this.#inTurn(spec.session, () => this.#admit(spec, isNew, engine))
    this.#attaching.set(spec.attempt, attaching)
    try {
      return await attaching
    } finally {
      if (this.#attaching.get(spec.attempt) === attaching) this.#attaching.delete(spec.attempt)
    }
  }

  async release(attempt: string, archive: boolean): Promise<void> {
    const member = await this.workingOn(attempt)
    if (!member) return
    const { session } = member.spec
    // The next task's first request comes first.
    await this.#lull.next()
    await this.#inTurn(session, async () => {
      if (this.#members.get(session) === member) await this.#drop(session, archive)
    })
  }

  async expect(wanted: ExpectedSession, isDue: boolean, engine: EngineLine): Promise<void> {
    const { session } = wanted
    if (!this.#expected.has(session)) this.#expected.set(session, { ...wanted, engine })
    await this.#lull.next()
    const expected = this.#expected.get(session)
    if (!expected) return
    expected.early ??= new EarlySession(this.#host, (untilNeeded) => this.#open(expected, true, untilNeeded))
    if (!isDue || runsHooks(this.#host)) return
    this.#stored.add(session)
    await expected.early.store()
  }

  async forget(session: string): Promise<void> {
    await this.#lull.next()
    await this.#inTurn(session, async () => void (await this.#settleExpected(session)))
  }

  async forgetAllOf(engine: EngineLine): Promise<void> {
    const own = [...this.#expected.values()].filter((expected) => expected.engine === engine)
    await Promise.all(own.map(({ session }) => this.forget(session)))
  }

  #liveOn(attempt: string): Member | undefined {
    return this.#members.values().find((member) => member.spec.attempt === attempt)
  }

  async #admit(spec: MemberSpec, isNew: boolean, engine: EngineLine): Promise<Member> {
    requireCapabilities(this.#host)
    const live = this.#members.get(spec.session)
    if (live?.spec.attempt === spec.attempt && (live.isBusy || JSON.stringify(live.spec) === JSON.stringify(spec)))
      return live
    // After a handover, the attempt still has its full session.
    const previous = this.#liveOn(spec.attempt)?.spec.session
    for (const session of new Set([spec.session, previous ?? spec.session])) await this.#drop(session)
    const leave = await this.#starts.enter()
    const early = await this.#settleExpected(spec.session, spec.route)
    const hasLog = this.#stored.delete(spec.session) || !isNew
    const handle = early ?? (await this.#open(spec, !hasLog))
    const member = new Member(this.#host, handle, spec, engine, this.#lull)
    try {
      // Drops any prompt that was still queued when DSH last stopped.
      if (!isNew) handle.agent.cancel({ kind: 'user' })
      member.equip()
    } catch (error) {
      await member.release()
      throw error
    }
    this.#members.set(spec.session, member)
    void member.firstStep.then(leave)
    return member
  }

  /** DSH's prompt names the model that a session was created with, so one on another route is of no use. */
  async #settleExpected(session: string, route?: Route): Promise<AgentHandle | undefined> {
    const expected = this.#expected.get(session)
    this.#expected.delete(session)
    return isDeepStrictEqual(expected?.route, route) ? expected?.early?.take() : expected?.early?.drop()
  }

  async #drop(session: string, archive = false): Promise<void> {
    await this.#members.get(session)?.release(archive)
    this.#members.delete(session)
  }

  async #open(
    { session, cwd, route }: ExpectedSession,
    isNew: boolean,
    untilNeeded?: () => Promise<void>,
  ): Promise<AgentHandle> {
    const { agents, agentPresets } = this.#host
    // A person may have archived it, and a later DSH takes no turn in an archived session.
    if (!isNew) await this.#host.get('workspaceRegistry')?.unarchiveSession?.(session)
    const wokenElsewhere = agents.get(session)
    if (wokenElsewhere) return { agent: wokenElsewhere, dispose: async () => {} }
    const options = {
      agentOptions: selectionOf(route),
      setup: async (scope: Host) => {
        await Promise.all([agentPresets.mount(scope, AGENT_PRESET), isNew && reserveLog(this.#host, scope)])
        await untilNeeded?.()
      },
    }
    const resume = (): Promise<AgentHandle> => agents.resume({ ...options, resumeSessionId: session })
    const create = (): Promise<AgentHandle> =>
      agents.create({ ...options, sessionId: session, meta: { cwd, agentPreset: AGENT_PRESET } })
    // Another bridge may have stored it early. A later DSH also keeps a session whose set-up failed.
    const [first, refusal, second] = isNew ? [create, IS_STORED, resume] : [resume, /not found/i, create]
    try {
      return await first()
    } catch (error) {
      if (error instanceof Error && refusal.test(error.message)) return second()
      throw error
    }
  }

  #inTurn<Result>(session: string, step: () => Promise<Result>): Promise<Result> {
    const result = (this.#queues.get(session) ?? Promise.resolve()).then(step, step)
    const forget = (): void => void (this.#queues.get(session) === result && this.#queues.delete(session))
    this.#queues.set(session, result)
    result.then(forget, forget)
    return result
  }
}
