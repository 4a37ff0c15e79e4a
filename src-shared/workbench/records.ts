// What the workbench keeps between runs. All of it is stored, edited and pushed in one way, as records of some kind.
import type * as z from 'zod'
import { cardKinds } from './board.ts'
import { cycleKinds } from './cycles.ts'
import { libraryKinds } from './library.ts'
import { roomKinds } from './rooms.ts'
import { teamKinds } from './teams.ts'

/** `schema` is stored, so a new field needs a default, and one inside another must be optional. `editable`: the fields that a person sets directly. With none, only the engine makes or deletes it. */
export const RECORD_KINDS = { ...cardKinds, ...cycleKinds, ...libraryKinds, ...roomKinds, ...teamKinds }

export type RecordKind = keyof typeof RECORD_KINDS
export type Fields<Kind extends RecordKind> = z.output<(typeof RECORD_KINDS)[Kind]['schema']>
export type NewFields<Kind extends RecordKind> = z.input<(typeof RECORD_KINDS)[Kind]['schema']>

export type Stamp = {
  id: string
  /** An edit names the one that it was made on. */
  revision: number
  createdAt: number
  updatedAt: number
}

export type Stored<Kind extends RecordKind = RecordKind> = Fields<Kind> & Stamp

/** No `record`: it was deleted. */
export interface RecordChange {
  type: 'record'
  kind: RecordKind
  id: string
  record?: Stored
}
