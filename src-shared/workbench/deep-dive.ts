// What the deep dive shows of the engine's insides.
import type { Route } from '../dsh.ts'
import { type Message, message } from '../i18n/message.ts'
import { Refusal } from '../problem.ts'
import type { Check } from '../run/run.ts'

export const TABLES = [
  'runs',
  'tasks',
  'events',
  'outputs',
  'records',
  'record_journal',
  'posts',
  'drafts',
  'workspaces',
  'settings',
  'marks',
] as const
export type TableName = (typeof TABLES)[number]

export const DIVE_LIMITS = {
  page: 50,
  cellLength: 20_000,
  /** Of checks, of routing decisions, and of each member's sessions. */
  recent: 50,
  /** Unpacked. */
  exportBytes: 10e9,
  /** As base64 it must fit one message of `serve`. */
  uploadChunkBytes: 3e6,
} as const

export function requireWithinLimit(bytes: number, file: string): void {
  if (bytes > DIVE_LIMITS.exportBytes)
    throw new Refusal('input', message('transfer.tooLarge', { file, gigabytes: DIVE_LIMITS.exportBytes / 1e9 }))
}

export interface StorageHealth {
  file: string
  bytes: number
  format: number
  rows: Record<TableName, number>
  backedUpAt?: number
}

export interface Cell {
  /** Up to `cellLength`. */
  text: string
  length: number
  /** It should hold JSON, and does not. */
  isBad: boolean
}

export interface TablePage {
  columns: string[]
  /** Newest first. */
  rows: Cell[][]
  total: number
}

/** A run or a record whose stored state is not what its journal says. */
export interface Difference {
  /** `run`, or the kind of record. */
  kind: string
  id: string
  /** `unproven`: it is the journal that is incomplete or unreadable, so the stored state is left as it is. */
  fault: 'changed' | 'missing' | 'unreadable' | 'deleted' | 'unproven'
  /** Of `changed`. */
  fields: string[]
  isMended: boolean
}

export interface Audit {
  runs: number
  records: number
  differences: Difference[]
  /** The copy that was made before anything was mended. */
  backup?: string
}

export interface Exported {
  file: string
  bytes: number
}

export interface Imported {
  added: Record<'runs' | 'records' | 'posts' | 'drafts' | 'workspaces' | 'settings' | 'files', number>
  /** What is here in another version, which stays. */
  kept: string[]
  /** The ids of the runs that were at work, and now wait for a person. */
  held: string[]
  /** The new names of those whose own was taken. */
  renamed: string[]
  backup: string
}

export interface TaskPlace {
  run: string
  /** Absent on what belongs to the whole run. */
  task?: string
  title: string
}

export interface Sitting extends TaskPlace {
  member: string
  at: number
  session: string
  route: Route
  reasons: Message[]
}

export type Lifecycle = 'working' | 'waiting' | 'idle' | 'retired'

export interface RegistryRow {
  key: string
  name: string
  role: string
  /** The goal of the one run that it belongs to. Absent on a lasting member. */
  onlyIn?: string
  lifecycle: Lifecycle
  sittings: number
  /** Newest first. */
  recent: Sitting[]
}

export interface Verification {
  total: number
  failed: number
  /** Newest first. A baseline ran without the work, to tell whether the work is what fails. */
  recent: (TaskPlace & { check: Check; isBaseline?: boolean })[]
}
