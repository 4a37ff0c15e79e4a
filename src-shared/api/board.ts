// The API's methods for the board. Lists come a page at a time, so their cost hardly grows with the board.
import * as z from 'zod'
import type { Message } from '../i18n/message.ts'
import { day, DOERS, TRACKS } from '../workbench/board.ts'
import type { Card, Column, Standing } from '../workbench/card-standing.ts'
import type { Stored } from '../workbench/records.ts'
import type { Quadrant, Todo } from '../workbench/todos.ts'
import { id, path, words } from './fields.ts'

const page = { workspace: path.optional(), most: z.int().min(1) }
const query = z.string().max(1000).default('')

export const boardInputs = {
  /** Every word of `query` must be in a card's title, labels or member. `most` is for each column. */
  listCards: z.object({ ...page, query, today: day, doer: z.enum(DOERS).optional(), needsMe: z.boolean().optional() }),
  getCard: z.object({ card: id }),
  /** What assigning it would let run, and what stands in the way. Changes nothing. */
  previewAssignment: z.object({ card: id, member: id }),
  /** Stages and approves its run. Refused unless `commands` and `modified` are still those of the preview. */
  assignCard: z.object({
    card: id,
    revision: z.int(),
    member: id,
    commands: z.array(z.string()),
    /** The uncommitted files that the person has chosen to go on without. */
    modified: z.array(z.string()).default([]),
  }),
  /** Discards its run, whose work is kept. Whoever gets the card next reads the note. */
  rejectCard: z.object({ card: id, run: id, note: words.min(1) }),
  /** Asks for what is missing: of its member while the run is open, and else of whoever gets the card next. */
  reopenCard: z.object({ card: id, run: id, note: words.min(1) }),
  /** Newest first. */
  listResults: z.object({ ...page, query }),
  /** `most` is for each quadrant. `withPast`: also those that are finished, and dailies of earlier days. */
  listTodos: z.object({ ...page, today: day, track: z.enum(TRACKS), withPast: z.boolean().optional() }),
  /** A repeat gives the same card. */
  convertTodo: z.object({ todo: id }),
  /** Makes the scope's note if it has none. */
  openNote: z.object({ scope: id.max(5000) }),
}

export interface Paged<Row> {
  total: number
  rows: Row[]
}

export interface CardRow
  extends Standing, Pick<Card, 'id' | 'revision' | 'title' | 'doer' | 'priority' | 'due' | 'labels' | 'workspace'> {
  /** By name. */
  member?: string
  /** How many of its dependencies are not done. */
  awaits: number
}

export interface CardList {
  columns: Record<Column, Paged<CardRow>>
  /** Whatever the filters, but within the workspace. */
  needing: Record<Card['doer'], number>
}

export interface CardDetail {
  card: Card
  row: CardRow
  dependencies: CardRow[]
  dependents: CardRow[]
}

export interface Assignment {
  base: { branch: string; commit: string }
  commands: string[]
  /** Ignored files of the checkout that its lane gets. */
  copies: string[]
  modified: string[]
  obstacles: Message[]
}

export interface ResultRow {
  run: string
  goal: string
  workspace: string
  task: string
  member: string
  at: number
  length: number
  /** An artifact's name, or the title of the task that handed in a long result. */
  name: string
  /** Of a long result. */
  handIn?: string
  isDraft: boolean
}

export interface BoardOutputs {
  listCards: CardList
  getCard: CardDetail
  previewAssignment: Assignment
  assignCard: Card
  rejectCard: void
  reopenCard: void
  listResults: Paged<ResultRow>
  listTodos: { next: Todo[]; quadrants: Record<Quadrant, Paged<Todo>> }
  convertTodo: Card
  openNote: Stored<'note'>
}
