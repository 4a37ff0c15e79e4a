// The part of DSH that the bridge uses, and every difference between DSH's versions. Nothing is imported from DSH.
import fs from 'node:fs'
import type { RequestListener } from 'node:http'
import path from 'node:path'
import { BRIDGE_PROTOCOL, type CommandAnswer, type HostInfo, type ToolSpec } from '#shared/bridge-protocol.ts'
import type { Catalogue, Route } from '#shared/dsh.ts'

export type Undo = () => void
type Next<Value> = () => Promise<Value>

export interface Session {
  id: string
  header: { cwd?: string; origin?: string; parentSession?: string }
  /** Up to 0.1.1, and after it. */
  events?: readonly SessionEvent[]
  snapshotEvents?: () => readonly SessionEvent[]
}

interface Selection {
  provider: string
  model: string
  reasoningEffort?: string
}

export interface Agent {
  id: string
  ctx: Host
  session: Session
  status: 'idle' | 'running'
  /** From 0.2.2, the only way to change a route. */
  model?: { current: () => Selection | undefined; select: (selection: Selection) => void }
  followup: (message: object) => void
  cancel: (cause: { kind: 'user' }) => void
  whenIdle: () => Promise<void>
}

export interface AgentHandle {
  agent: Agent
  dispose: () => Promise<void>
}

export interface ToolExecution {
  name: string
  callId: string
  arguments: unknown
  agent?: Agent
  signal: AbortSignal
  concludeTurn: () => void
}

export interface Tool extends ToolSpec {
  output: { schema: object; render: (args: unknown, value: never) => object[] }
  execute: (args: Record<string, unknown>, execution: ToolExecution) => Promise<unknown>
}

export interface TurnEndReason {
  kind: string
  reason?: { kind: string }
  error?: { code: string; message: string }
}

export interface SessionEvent {
  type: string
  data: {
    reason?: TurnEndReason
    label?: string
    member?: { id: string; name: string }
    message?: { content: { type: string; text?: string }[] }
    usage?: { inputTokens: number; outputTokens: number; cacheReadTokens?: number; cacheWriteTokens?: number }
  }
}

export interface Prompt {
  sections: { name: string }[]
}

type StepDecision = { kind: 'reject' } | { kind: 'enter'; messages: object[] }

export interface Approval {
  agent: Agent
  toolName: string
  callId?: string
  reason?: string
  signal?: AbortSignal
}

interface HostEvents {
  'session/event': (session: Session, event: SessionEvent) => void
  'agent/created': (payload: { agent: Agent }) => unknown
  'agent/status': (payload: { agent: Agent; status: Agent['status'] }) => void
  'agent/disposed': (payload: { agent: Agent }) => void
  'agent/pre-step': (payload: { signal: AbortSignal }, next: Next<StepDecision>) => Promise<StepDecision>
  'agent/request': (payload: { agent: Agent }, next: Next<Selection>) => Promise<Selection>
  'tools/pre-execute': (execution: ToolExecution, next: Next<object>) => Promise<object>
  'approval/request': (request: Approval, next: Next<string>) => Promise<string>
  'system-prompt/assemble': (prompt: Prompt, context: object, next: Next<Prompt>) => Promise<Prompt>
}

interface OpenOptions {
  agentOptions: Selection
  setup: (scope: Host) => Promise<void>
}

export interface ShellProcess {
  exitCode: number | null
  done: Promise<void>
  sandbox?: { runnerFailed?: boolean }
  readOutput: () => { delta: string; lossy: boolean }
  kill: () => void
}

interface Command {
  name: string
  description: string
  input: { hint: string }
  handler: (invocation: { rawInput: string }) => Promise<CommandAnswer>
}

interface OptionalServices {
  commands: { find: (agent: Agent, name: string) => object | undefined; register: (command: Command) => Undo }
  sessionTitle: { rename: (session: Session, title: string) => void }
  workspaceRegistry: { archiveSession?: (session: string) => Promise<void> }
  agentDefaultModel: { currentSelection: () => Selection }
  permissionPresets: { set: (session: Session, preset: string) => void }
  sandboxPolicy: { resolve: (request: { session: Session }) => { mode: string } }
}

/** A Cordis context: the plugin's own, or one agent's scope. */
export interface Host {
  inject: (services: string[], apply: (host: Host) => void) => void
  effect: (start: () => Undo) => void
  get: <Name extends keyof OptionalServices>(name: Name) => OptionalServices[Name] | undefined
  on: <Name extends keyof HostEvents>(name: Name, listener: HostEvents[Name], options?: { prepend: true }) => Undo
  agents: {
    get: (session: string) => Agent | undefined
    list?: () => Agent[]
    create: (options: OpenOptions & { sessionId: string; meta: object }) => Promise<AgentHandle>
    resume: (options: OpenOptions & { resumeSessionId: string }) => Promise<AgentHandle>
  }
  agentPresets: { mount: (scope: Host, preset: string) => Promise<unknown> }
  tools: {
    get: (name: string, agent: Agent) => Tool | undefined
    register: (tool: Tool) => Undo
    restrict: (filter: { allow: string[] }) => Undo
  }
  systemPrompt: { section: (section: { name: string; order: number; text: string }) => Undo }
  shell: { sandboxMode?: string; resolve: (request: object) => object; start: (spec: object) => ShellProcess }
  llm: {
    listProviders: () => { id: string }[]
    listModels: (provider: string) => Promise<{ id: string; name: string }[]>
    resolveModelInfo: (provider: string, model: string) => Promise<{ reasoning?: { efforts: { id: string }[] } }>
  }
  webServer: {
    port?: number
    register: (route: {
      kind: 'prefix'
      path: string
      handler: (...exchange: Parameters<RequestListener>) => unknown
    }) => Undo
    tapIndex?: (transform: (html: string) => string) => Undo
  }
}

/** With `webServer` among them, the bridge stays asleep in DSH's one-shot commands. */
export const REQUIRED_SERVICES = ['agents', 'agentPresets', 'tools', 'systemPrompt', 'shell', 'llm', 'webServer']

/** A user's default preset may hide tools behind a code runner, where no veto would see them. */
export const AGENT_PRESET = 'standard'
export const SANDBOX_MODE = 'workspace-write'
export const SHELL_TOOL = process.platform === 'win32' ? 'pwsh' : 'bash'

export function missingCapabilities(host: Host): string[] {
  const capabilities = {
    'agents.create': host.agents.create,
    'agents.resume': host.agents.resume,
    'agentPresets.mount': host.agentPresets.mount,
    'tools.get': host.tools.get,
    'tools.register': host.tools.register,
    'tools.restrict': host.tools.restrict,
    'systemPrompt.section': host.systemPrompt.section,
    'shell.start': host.shell.start,
    'shell.sandboxMode': host.shell.sandboxMode,
    'sandboxPolicy.resolve': host.get('sandboxPolicy')?.resolve,
  }
  return Object.entries(capabilities).flatMap(([name, found]) => (found ? [] : [name]))
}

export function requireCapabilities(host: Host): void {
  const missing = missingCapabilities(host)
  if (missing.length > 0) throw new Error(`This DSH lacks ${missing.join(', ')}, so members cannot be confined`)
}

/** Holds a session to its lane, whatever permission the user gives their own sessions by default. */
export function confine(host: Host, session: Session): void {
  if (isConfined(host, session)) return
  host.get('permissionPresets')?.set(session, SANDBOX_MODE)
  if (!isConfined(host, session)) throw new Error(`DSH would not put the session in its ${SANDBOX_MODE} sandbox`)
}

function isConfined(host: Host, session: Session): boolean {
  return host.get('sandboxPolicy')?.resolve({ session }).mode === SANDBOX_MODE
}

export function liveAgents(host: Host): Agent[] {
  return host.agents.list?.() ?? []
}

export function isSubagent({ session }: Agent): boolean {
  return session.header.origin === 'subagent'
}

/** A teammate's name, which only its lead's log holds, or else the label that a subagent was started with. */
export function subagentName(host: Host, { id, session }: Agent): string | undefined {
  const lead = host.agents.get(session.header.parentSession ?? '')
  const teammate =
    lead && eventsOf(lead.session).find(({ type, data }) => type === 'team/member' && data.member?.id === id)
  // The last one, since a fork's log begins with its parent's.
  const descriptor = eventsOf(session).findLast(({ type }) => type === 'subagent/descriptor')
  return teammate?.data.member?.name ?? descriptor?.data.label
}

function eventsOf(session: Session): readonly SessionEvent[] {
  return session.snapshotEvents?.() ?? session.events ?? []
}

/** Asks once each time that a subagent starts. One for which there is no route stays as it is. */
export function rerouteSubagents(
  host: Host,
  choose: (agent: Agent, current: Route) => Promise<Route | undefined>,
): void {
  const choices = new WeakMap<Agent, Route | undefined>()

  host.on('agent/created', async ({ agent }) => {
    const current = isSubagent(agent) ? agent.model?.current() : undefined
    const route = current && (await choose(agent, routeOf(current)))
    if (route) agent.model?.select(selectionOf(route))
  })
  host.on('agent/request', async ({ agent }, next) => {
    const request = await next()
    if (agent.model || !isSubagent(agent)) return request
    if (!choices.has(agent)) choices.set(agent, await choose(agent, routeOf(request)))
    const route = choices.get(agent)
    const { reasoningEffort: _replaced, ...rest } = request
    return route ? { ...rest, ...selectionOf(route) } : request
  })
}

function routeOf({ provider, model, reasoningEffort }: Selection): Route {
  return { provider, model, effort: reasoningEffort }
}

/** DSH logs a selection, and refuses to log a key that holds `undefined`. */
export function selectionOf({ provider, model, effort }: Route): Selection {
  return { provider, model, ...(effort && { reasoningEffort: effort }) }
}

export function describeHost(host: Host): HostInfo {
  const program = fs.realpathSync(process.argv[1] ?? process.execPath)
  const { port } = host.webServer
  return {
    protocol: BRIDGE_PROTOCOL,
    pid: process.pid,
    url: port ? `http://127.0.0.1:${port}` : undefined,
    version: versionOf(program),
    opensSessions: host.webServer.tapIndex !== undefined,
    launch: { node: process.execPath, program },
    missing: missingCapabilities(host),
  }
}

// DSH's own API reports 0.0.1 for every release.
function versionOf(program: string): string | undefined {
  try {
    const manifest = fs.readFileSync(path.join(program, '../../package.json'), 'utf8')
    return (JSON.parse(manifest) as { version?: string }).version
  } catch {
    return undefined
  }
}

export async function readCatalogue(host: Host): Promise<Catalogue> {
  const modelsOf = async (provider: string): Promise<Catalogue['models']> =>
    Promise.all(
      (await host.llm.listModels(provider)).map(async ({ id, name }) => {
        const { reasoning } = await host.llm.resolveModelInfo(provider, id)
        return { provider, model: id, name, efforts: reasoning?.efforts.map((effort) => effort.id) ?? [] }
      }),
    )
  // One provider that is set up wrongly must not hide the others.
  const lists = await Promise.all(host.llm.listProviders().map(({ id }) => modelsOf(id).catch(() => [])))
  const models = lists.flat()
  const chosen = host.get('agentDefaultModel')?.currentSelection()
  const { provider = '', model = '' } = chosen ?? models[0] ?? {}
  return { models, default: { provider, model, effort: chosen?.reasoningEffort } }
}
