// The cards, each beside its run.
import type { ApiInput } from '#shared/api/api.ts'
import type { CardDetail, CardList, CardRow } from '#shared/api/board.ts'
import { PRIORITIES } from '#shared/workbench/board.ts'
import {
  type Card,
  COLUMNS,
  isInHand,
  needsPerson,
  type RunStanding,
  type Standing,
  standingOf,
} from '#shared/workbench/card-standing.ts'
import type { RunBook } from '../../runs/run-book.ts'
import type { Records } from '../../store/records.ts'
import { matcher, pagesOf } from './listing.ts'

const NEVER = '9'

const byUrgency = (a: Card, b: Card): number =>
  PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority) ||
  Number((a.due ?? NEVER) > (b.due ?? NEVER)) - Number((a.due ?? NEVER) < (b.due ?? NEVER)) ||
  b.createdAt - a.createdAt

export class Board {
  readonly records: Records
  readonly book: RunBook
  #runs?: Map<string, RunStanding & { createdAt: number }>

  constructor(records: Records, book: RunBook) {
    this.records = records
    this.book = book
    // Ahead of those who may ask about a card when they hear of its run.
    book.prependListener('change', ({ summary }) => this.#runs?.set(summary.id, summary))
  }

  standingOf(card: Card): Standing {
    return standingOf(card, this.#runOf(card))
  }

  /** No `member`: the person's. */
  inHandOf(member?: string): Card[] {
    const isTheirs = (card: Card): boolean =>
      member === undefined ? card.doer === 'person' : card.doer === 'agents' && card.member === member
    return this.records.all('card').filter((card) => isTheirs(card) && isInHand(this.standingOf(card)))
  }

  dependenciesOf({ dependsOn }: Card): Card[] {
    return dependsOn.flatMap((id) => this.records.find('card', id) ?? [])
  }

  dependentsOf({ id }: Card): Card[] {
    return this.records.all('card').filter(({ dependsOn }) => dependsOn.includes(id))
  }

  awaitedBy(card: Card): Card[] {
    return this.dependenciesOf(card).filter((other) => this.standingOf(other).column !== 'done')
  }

  list({ doer, workspace, query, needsMe, today, most }: ApiInput<'listCards'>): CardList {
    const here = this.records
      .all('card')
      .filter((card) => workspace === undefined || (card.workspace ?? workspace) === workspace)
    const needing = here.filter((card) => needsPerson(card, this.standingOf(card), today))
    const own = needing.filter((card) => card.doer === 'person').length
    const matches = matcher(query, (card: Card) => [card.title, ...card.labels, this.#memberOf(card)])
    const shown = (needsMe ? needing : here).filter((card) => (doer ?? card.doer) === card.doer && matches(card))
    const lastMoved = (card: Card): number => this.#runOf(card)?.createdAt ?? card.updatedAt
    const columns = Object.groupBy(shown, (card) => this.standingOf(card).column)
    for (const column of COLUMNS)
      columns[column]?.sort(column === 'done' ? (a, b) => lastMoved(b) - lastMoved(a) : byUrgency)
    return {
      columns: pagesOf(COLUMNS, columns, most, (card) => this.#rowOf(card)),
      needing: { person: own, agents: needing.length - own },
    }
  }

  detail(id: string): CardDetail {
    const card = this.records.get('card', id)
    return {
      card,
      row: this.#rowOf(card),
      dependencies: this.dependenciesOf(card).map((other) => this.#rowOf(other)),
      dependents: this.dependentsOf(card).map((other) => this.#rowOf(other)),
    }
  }

  #runOf({ run }: Card): (RunStanding & { createdAt: number }) | undefined {
    if (run === undefined) return undefined
    this.#runs ??= new Map(this.book.store.summaries().map((summary) => [summary.id, summary]))
    return this.#runs.get(run)
  }

  #memberOf(card: Card): string | undefined {
    if (card.member === undefined || card.doer === 'person' || this.standingOf(card).column === 'waiting') return
    return this.records.find('member', card.member)?.name
  }

  #rowOf(card: Card): CardRow {
    const { id, revision, title, doer, priority, due, labels, workspace } = card
    const derived = { ...this.standingOf(card), member: this.#memberOf(card), awaits: this.awaitedBy(card).length }
    return { id, revision, title, doer, priority, due, labels, workspace, ...derived }
  }
}
