// The part of DSH that the bridge uses, declared here because nothing is imported from DSH.
import type { RequestListener } from 'node:http'
import type { CommandAnswer, ToolSpec } from '#shared/bridge-protocol.ts'

export type Undo = () => void
type Next<Value> = () => Promise<Value>

export interface Session {
  id: string
  header: { cwd?: string; origin?: string; parentSession?: string }
  /** Up to 0.1.1, and after it. */
  events?: readonly SessionEvent[]
  snapshotEvents?: () => readonly SessionEvent[]
}

export interface Selection {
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
  inject: (message: object) => void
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

export interface TokenUsage {
  inputTokens: number
  outputTokens: number
  cacheReadTokens?: number
  cacheWriteTokens?: number
}

export interface SessionEvent {
  type: string
  data: {
    reason?: TurnEndReason
    label?: string
    member?: { id: string; name: string }
    message?: { content: { type: string; text?: string }[] }
    usage?: TokenUsage
    /** From 0.1.3. */
    stream?: { chunk?: { usage?: TokenUsage } }[]
  }
}

/** From 0.1.3. A frame that starts a reply has none of these, and the one that ends it has the outcome. */
export interface StreamFrame {
  time?: number
  chunk?: { type: string; text?: string }
  outcome?: { eventType?: string }
}

interface SandboxPolicy {
  mode: string
  workspaceRoot: string
  additionalWritableRoots?: readonly string[]
}

export interface SandboxPolicies {
  resolve: (request?: { session?: Session }) => SandboxPolicy
}

export interface Prompt {
  sections: { name: string; text: string }[]
  /** Sent as a message after the first one, and again whenever they change. */
  contexts?: Prompt['sections']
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
  'agent/assistant-stream': (payload: { agent: Agent; frame: StreamFrame }) => void
  'agent/pre-step': (
    payload: { signal: AbortSignal; messages: { id: string }[] },
    next: Next<StepDecision>,
  ) => Promise<StepDecision>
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

export interface PromotedCommand {
  kind: string
  jobId: string
  timeoutMs: number
  output: string
}

interface Command {
  name: string
  description: string
  input: { hint: string }
  handler: (invocation: { rawInput: string }) => Promise<CommandAnswer>
}

interface OptionalServices {
  commands: { find: (agent: Agent, name: string) => object | undefined; register: (command: Command) => Undo }
  /** Only the kind that has `append` stores nothing until a session's first event. */
  sessionPersistence: { create: (header: Session['header']) => Promise<void>; append?: unknown }
  sessions: { flush?: (session: Session) => Promise<unknown> }
  sessionTitle: { rename: (session: Session, title: string) => void }
  workspaceRegistry: Partial<Record<'archiveSession' | 'unarchiveSession', (session: string) => Promise<void>>>
  jobs: {
    kill: (job: string, owner: string | undefined, reason: string) => void
    wait: (job: string, limitMs: number, owner: string | undefined) => Promise<unknown>
  }
  agentDefaultModel: { currentSelection: () => Selection }
  permissionPresets: { set: (session: Session, preset: string) => void }
  sandboxPolicy: SandboxPolicies
  profileContext: { name: string }
}

/** A Cordis context: the plugin's own, or one agent's scope. */
export interface Host {
  agent?: Agent
  /** The plugins that are loaded. */
  registry: { values: () => Iterable<{ name?: string }> }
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
  shell: {
    sandboxMode?: string
    resolve: (request: object) => object
    /** Before 0.1.7, and from it. */
    start?: (spec: object) => ShellProcess | Promise<ShellProcess>
    execute?: (spec: object) => Promise<ShellProcess>
  }
  llm: {
    listProviders: () => { id: string }[]
    listModels: (provider: string) => Promise<{ id: string; name: string }[]>
    resolveModelInfo: (provider: string, model: string) => Promise<{ reasoning?: { efforts: { id: string }[] } }>
  }
  webServer: {
    port?: number
    /** Where DSH can use TLS or another address. It throws for an address that no URL can name. */
    getOrigin?: () => string
    register: (route: {
      kind: 'prefix'
      path: string
      /** From 0.2.3 a route needs a login unless it says otherwise. */
      auth: 'anonymous'
      handler: (...exchange: Parameters<RequestListener>) => unknown
    }) => Undo
    tapIndex?: (transform: (html: string) => string) => Undo
  }
}
