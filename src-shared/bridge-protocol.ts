// What the engine and the bridge inside DSH say to each other. Every call is safe to repeat.
import type { Catalogue, Route } from './dsh.ts'
import type { Usage } from './run/run.ts'
import type { Settings } from './settings.ts'

/** An engine talks only to a bridge of its own number, and replaces one of a lower number. */
export const BRIDGE_PROTOCOL = 4

/** Under `DSH_HOME`: the bridge's file, and in `hosts/` an address file for each DSH process that has loaded it. */
export const BRIDGE_FOLDER = 'control-room'
export const HOSTS_FOLDER = 'hosts'
export const ORDERS_FILE = 'orders.json'

/** What holds for the user's own sessions, whether or not the app is open. */
export interface StandingOrders {
  /** Who wrote them. */
  engine: string
  rules: Pick<Settings, 'useModelRules' | 'modelRules'>
  texts: Record<'description' | 'hint' | 'closed' | 'silent' | 'notForMembers', string>
}

/** Marks a session as a member's, even to a bridge that has just started and knows nothing else. */
export const MEMBER_SESSION_PREFIX = 'control-room-'

/** Set in every shell that runs a member's command or a check. */
export const MEMBER_SHELL_VARIABLE = 'CONTROL_ROOM_MEMBER_SHELL'

export const EXTRAS = ['titles', 'archive', 'team'] as const
export type Extra = (typeof EXTRAS)[number]

export interface HostInfo {
  protocol: number
  pid: number
  url?: string
  version?: string
  opensSessions: boolean
  /** The Node and the script that this DSH was started with. DSH's desktop app has none. */
  launch?: { node: string; program: string }
  /** Capabilities that this DSH lacks. Members are refused while any is missing. */
  missing: string[]
  /** Capabilities that members can do without. */
  extras: Record<Extra, boolean>
}

export interface ToolSpec {
  name: string
  description: string
  parameters: object
}

export interface ShellEnvironment {
  set: Record<string, string>
  /** By search path, such as PATH, the folders that come before its own. */
  first: Record<string, string[]>
  /** The user's checkout. No search path may lead into it. */
  avoid?: string
}

export interface MemberSpec {
  session: string
  /** Fences turns and meters, since one session may serve several attempts. */
  attempt: string
  title: string
  cwd: string
  route: Route
  instructions: string
  /** What is true of this member alone. It is kept out of the prefix that its requests share with others'. */
  introduction?: string
  /** DSH's tools that the member may see. `bash` stands for the host's shell tool. */
  hostTools: string[]
  ownTools: ToolSpec[]
  shellEnv: ShellEnvironment
}

/** A session that a task will probably need. */
export type ExpectedSession = Pick<MemberSpec, 'session' | 'cwd' | 'route'>

export type TurnEnd =
  | { kind: 'stopped'; lastWords: string }
  /** Cancelled by the bridge, because the engine stayed away. */
  | { kind: 'interrupted' }
  /** Cancelled by someone else, such as a person in DSH's own window. */
  | { kind: 'cancelled' }
  | { kind: 'error'; code: string; detail: string; at: number }

export interface CommandRequest {
  command: string
  /** Also the only folder, apart from the temporary one, that the command may write to. */
  cwd: string
  env: ShellEnvironment
  timeoutMs: number
}

export interface CommandResult {
  exitCode: number | null
  timedOut: boolean
  /** The end of both streams, in order. */
  output: string
}

export interface BridgeCalls {
  describe: () => HostInfo
  catalogue: () => Promise<Catalogue>
  /** Names the engine on this connection, and lists the attempts that the bridge still holds for it. */
  claim: (engine: string) => string[]
  /**
   * Creates the session, resumes it or takes it over. `isNew` spares the search for a stored one.
   * Gives the last turn of this attempt whose prompt reached the session, or 0. Later calls about the attempt wait for it.
   */
  attach: (member: MemberSpec, isNew: boolean) => Promise<number>
  /**
   * Sets it up when DSH has a moment, so that `attach` is quick. Unused, it goes when this connection closes.
   * One that `isDue` is quicker still, but its blank log then stays.
   */
  expect: (session: ExpectedSession, isDue: boolean) => void
  forget: (session: string) => Promise<void>
  /** Starts the turn unless it was started before, and waits for its end. */
  runTurn: (attempt: string, turn: number, text: string) => Promise<TurnEnd>
  /** Ends the attempt's turn now, and waits until its tools have stopped. */
  interrupt: (attempt: string) => Promise<void>
  /** Frees the attempt's session once its turn has ended. Its log stays. */
  release: (attempt: string, archive: boolean) => Promise<void>
  /** Runs in DSH's sandbox. It is killed by `stopCommand`, or when this connection closes. */
  runCommand: (id: string, request: CommandRequest) => Promise<CommandResult>
  stopCommand: (id: string) => void
}

export interface ToolCall {
  /** The same on a repeat after a lost connection. */
  id: string
  attempt: string
  name: string
  args: unknown
}

export interface ToolReply {
  text: string
  endsTurn: boolean
  /** Nobody waits for the turn to end, so DSH may start other members first. */
  canWait?: boolean
}

export interface ApprovalRequest {
  id: string
  attempt: string
  tool: string
  args: unknown
  reason: string
}

export interface EngineCalls {
  /** Before each model request. `mail` goes into that request; null ends the turn instead. */
  vetRequest: (attempt: string, request: string) => Promise<{ mail: string[] } | null>
  /** DSH wants a person's approval for a call. */
  approve: (request: ApprovalRequest) => Promise<boolean>
  /** Before each of DSH's own tools. A string refuses the call with that reason. */
  vetTool: (call: ToolCall) => Promise<string | null>
  callTool: (call: ToolCall) => Promise<ToolReply>
  /** What a running command has printed since the last call. */
  commandOutput: (id: string, text: string) => void
  meter: (attempt: string, meter: string, usage: Usage) => void
}

/** From 0.1.3 DSH logs a reply only once it is whole, so the bridge passes its words on as they are written. */
export interface LiveReply {
  /** When its first word came, by the clock of DSH's log. */
  since: number
  text: string
}

/** About every session in DSH, as `EngineCalls` is about members. */
export interface HostCalls {
  /** Every session whose agent is in a turn: with the claim, and after each change. */
  running: (sessions: string[]) => void
  /** `piece` goes on from the first `kept` characters of the session's reply. Null: there is none any more. */
  replying: (session: string, piece: LiveReply | null, kept: number) => void
}

/** On DSH's own server, followed by a run's id. */
export const RUN_LINK_PATH = '/control-room/runs'

export interface TeamCommand {
  /** What the command is called in that session. */
  name: string
  input: string
  cwd?: string
}

export interface CommandAnswer {
  kind: 'success' | 'error'
  text: string
}

/** For a person in DSH's own window. Null from an engine whose app is not open. */
export interface TeamCalls {
  /** The one call that is never repeated. */
  teamCommand: (command: TeamCommand) => Promise<CommandAnswer | null>
  showRun: (run: string) => Promise<CommandAnswer | null>
}

export type EngineSide = EngineCalls & TeamCalls & HostCalls
