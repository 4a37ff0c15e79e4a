// One member's live session: its tools and prompt, its turns and its token meter.
import { randomUUID } from 'node:crypto'
import type { MemberSpec, ToolCall, ToolSpec, TurnEnd } from '#shared/bridge-protocol.ts'
import type { Lull } from '#shared/lull.ts'
import type { Usage } from '#shared/run/run.ts'
import type { EngineLine } from './engine-line.ts'
import {
  AGENT_PRESET,
  type AgentHandle,
  type Approval,
  confine,
  holdToRoute,
  type Host,
  type SessionEvent,
  SHELL_TOOL,
  type Tool,
  type ToolExecution,
  type TurnEndReason,
  type Undo,
  usageIn,
  userMessage,
} from './host.ts'
import { literally, memberPrompt } from './prompt.ts'
import { memberShell } from './shell.ts'

const INSTRUCTIONS_SECTION = 'control-room:member'

export class Member {
  readonly spec: MemberSpec
  readonly engine: EngineLine
  readonly #host: Host
  readonly #handle: AgentHandle
  readonly #lull: Lull
  readonly #isWanted = Promise.withResolvers<void>()
  readonly #hasBegun = Promise.withResolvers<void>()
  readonly #undo: Undo[] = []
  readonly #released = new AbortController()
  readonly #meter = randomUUID()
  readonly #usage: Usage = { calls: 0, input: 0, cached: 0, output: 0 }
  /** The calls of the present step, since DSH's request for approval names a call without its arguments. */
  readonly #vetted = new Map<string, ToolCall>()
  #turn?: { number: number; end: Promise<TurnEnd> }
  #lastBegun = 0
  #lastWords = ''
  #lastReason?: TurnEndReason
  #abandoned = false

  constructor(host: Host, handle: AgentHandle, spec: MemberSpec, engine: EngineLine, lull: Lull) {
    this.#lull = lull
    this.#host = host
    this.#handle = handle
    this.spec = spec
    this.engine = engine
  }

  /** DSH drops the prompt of a turn that ends before its first step, so such a turn does not count. */
  get lastTurn(): number {
    return this.#lastBegun
  }

  /** Resolves when DSH has put its first request together. */
  get firstStep(): Promise<void> {
    return this.#hasBegun.promise
  }

  get isBusy(): boolean {
    return this.#handle.agent.status === 'running'
  }

  /** DSH stores none of this with the session, so it is done each time that the session is opened. */
  equip(): void {
    const { agent } = this.#handle
    const { spec } = this
    confine(this.#host, agent.session)
    // An untitled session costs a model call to title it.
    this.#host.get('sessionTitle')?.rename(agent.session, spec.title)

    const stockTools = spec.hostTools.flatMap(
      (name) => this.#host.tools.get(name === 'bash' ? SHELL_TOOL : name, agent) ?? [],
    )
    if (stockTools.length === 0 && spec.hostTools.length > 0)
      throw new Error(
        `DSH's ${AGENT_PRESET} preset offers none of ${spec.hostTools.join(', ')}. Undo any patch that hides them`,
      )
    const allowed = stockTools.map((tool) => tool.name)
    const shell = stockTools
      .filter((tool) => tool.name === SHELL_TOOL)
      .map((tool) => memberShell(this.#host, tool, spec.shellEnv))
    const { tools, systemPrompt } = agent.ctx
    this.engine.on('abandoned', this.#abandon)
    this.#undo.push(
      () => this.engine.off('abandoned', this.#abandon),
      tools.restrict({ allow: allowed }),
      ...[...shell, ...spec.ownTools.map((tool) => this.#relayed(tool))].map((tool) => tools.register(tool)),
      systemPrompt.section({ name: INSTRUCTIONS_SECTION, order: 1, text: literally(spec.instructions) }),
      agent.ctx.on('system-prompt/assemble', async (_prompt, _context, next) =>
        memberPrompt(await next(), allowed, spec.introduction),
      ),
      agent.ctx.on('agent/pre-step', async ({ signal }, next) => {
        const request = randomUUID()
        const leave = await this.engine.ask((engine) => engine.vetRequest(spec.attempt, request), signal)
        const step = leave ? await next() : ({ kind: 'reject' } as const)
        return step.kind === 'enter'
          ? { ...step, messages: [...step.messages, ...(leave?.mail ?? []).map(userMessage)] }
          : step
      }),
      holdToRoute(agent, spec.route),
    )
  }

  runTurn(number: number, text: string): Promise<TurnEnd> {
    if (this.#turn?.number !== number) this.#turn = { number, end: this.#prompt(text) }
    return this.#turn.end
  }

  /** The reason to refuse this call, if there is one. */
  async vet(execution: ToolExecution): Promise<string | null> {
    if (this.spec.ownTools.some((tool) => tool.name === execution.name)) return null
    confine(this.#host, this.#handle.agent.session)
    const call = this.#callOf(execution)
    this.#vetted.set(execution.callId, call)
    return this.engine.ask((engine) => engine.vetTool(call), execution.signal)
  }

  approve({ toolName, callId = '', reason = '', signal = this.#released.signal }: Approval): Promise<boolean> {
    const { name = toolName, args } = this.#vetted.get(callId) ?? {}
    const request = { id: randomUUID(), attempt: this.spec.attempt, tool: name, args, reason }
    return this.engine.ask((engine) => engine.approve(request), signal)
  }

  observe({ type, data }: SessionEvent): void {
    if (type === 'step/start') {
      this.#lastBegun = this.#turn?.number ?? 0
      this.#hasBegun.resolve()
    }
    if (type === 'step/end') this.#vetted.clear()
    if (type === 'turn/end') this.#lastReason = data.reason
    if (type === 'assistant/message') {
      const prose = data.message?.content.flatMap((block) => (block.type === 'text' ? (block.text ?? []) : []))
      this.#lastWords = prose?.join('').trim() || this.#lastWords
    }
    const usage = usageIn({ type, data })
    if (!usage) return
    this.#usage.calls += 1
    this.#usage.input += usage.inputTokens + (usage.cacheWriteTokens ?? 0)
    this.#usage.cached += usage.cacheReadTokens ?? 0
    this.#usage.output += usage.outputTokens
    // Totals, not increments, so a report that is repeated or lost does no harm.
    this.engine
      .ask((engine) => engine.meter(this.spec.attempt, this.#meter, this.#usage), this.#released.signal)
      .catch(() => {})
  }

  interrupt(): Promise<void> {
    this.#isWanted.resolve()
    this.#handle.agent.cancel({ kind: 'user' })
    return this.#handle.agent.whenIdle()
  }

  async release(archive = false): Promise<void> {
    this.#isWanted.resolve()
    await this.#handle.agent.whenIdle()
    // Archiving only tidies DSH's sidebar. It is quick while the session is live, and a later DSH refuses it in a turn.
    const archiving = archive ? this.#host.get('workspaceRegistry')?.archiveSession?.(this.spec.session) : undefined
    await archiving?.catch(() => {})
    this.#released.abort()
    for (const undo of this.#undo.splice(0)) undo()
    await this.#handle.dispose()
  }

  readonly #abandon = (): void => {
    this.#abandoned = true
    this.#handle.agent.cancel({ kind: 'user' })
  }

  async #prompt(text: string): Promise<TurnEnd> {
    const { agent } = this.#handle
    this.#abandoned = false
    agent.followup(userMessage(text))
    await agent.whenIdle()
    const { kind, reason, error } = this.#lastReason ?? {}
    if (error) return { kind: 'error', code: error.code, detail: error.message, at: Date.now() }
    if (kind !== 'aborted') return { kind: 'stopped', lastWords: this.#lastWords }
    return { kind: reason?.kind === 'user' && !this.#abandoned ? 'cancelled' : 'interrupted' }
  }

  #callOf(execution: ToolExecution): ToolCall {
    // A model's own call ids are not always unique.
    const name = execution.name === SHELL_TOOL ? 'bash' : execution.name
    return { id: randomUUID(), attempt: this.spec.attempt, name, args: execution.arguments }
  }

  #relayed(tool: ToolSpec): Tool {
    return {
      ...tool,
      output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
      execute: async (_args, execution) => {
        const call = this.#callOf(execution)
        const reply = await this.engine.ask((engine) => engine.callTool(call), execution.signal)
        if (reply.canWait) await Promise.race([this.#lull.next(), this.#isWanted.promise])
        if (reply.endsTurn) execution.concludeTurn()
        return reply.text
      },
    }
  }
}
