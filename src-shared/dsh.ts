// What the app knows about a DSH: whether it can be reached, and which models it offers.
import type { Message } from './i18n/message.ts'

/** The user's own DSH, or the demo's, which runs against a scripted model. */
export type DshName = 'user' | 'demo'

export interface Route {
  provider: string
  model: string
  effort?: string
}

export interface CatalogueModel {
  provider: string
  model: string
  name: string
  efforts: string[]
}

export interface Catalogue {
  models: CatalogueModel[]
  default: Route
}

export interface DshStatus {
  /**
   * `absent`: no DSH was found. `stopped`: installed, not running. `running`: a `dsh web` runs without our bridge.
   * `connecting`: it is being started, or the bridge is being loaded.
   */
  state: 'absent' | 'stopped' | 'running' | 'connecting' | 'connected'
  home: string
  bridgeInstalled: boolean
  /** Whether we know a program that starts it. */
  canStart: boolean
  url?: string
  version?: string
  catalogue?: Catalogue
  /** Whether its page can be opened at one session. */
  opensSessions?: boolean
}

export const SESSION_LINK_KEY = 'control-room-session'

/** The address of a session in DSH's own page. Undefined while DSH is away, or where it cannot open one. */
export function sessionLink(dsh: DshStatus, session: { id: string; parent?: string }): string | undefined {
  if (!dsh.url || !dsh.opensSessions) return undefined
  // The page finds a subagent's parent by itself.
  return `${dsh.url}/#${SESSION_LINK_KEY}=${encodeURIComponent(session.id)}`
}

export interface DoctorFinding {
  id: string
  ok: boolean
  summary: Message
  mend?: Message
  /** Its lack turns one feature off, and fails nothing. */
  optional?: boolean
  parts?: DoctorFinding[]
}

export interface Examination {
  findings: DoctorFinding[]
  /** The same as text, with no secret and no name of the user's. */
  report: string
}

export function markOf({ ok, optional }: Pick<DoctorFinding, 'ok' | 'optional'>): '✓' | '–' | '✗' {
  if (ok) return '✓'
  return optional ? '–' : '✗'
}

export type DemoStatus =
  | { step: 'idle' | 'starting' | 'running' }
  | { step: 'installing'; packages: number; total: number }
