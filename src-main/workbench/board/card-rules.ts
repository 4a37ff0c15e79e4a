// What may not happen to a card, whoever asks.
import { isDeepStrictEqual } from 'node:util'
import { type Message, message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { AGREED_TERMS, type Card, isInHand } from '#shared/workbench/card-standing.ts'
import type { Guard } from '../../store/records.ts'
import type { Board } from './board.ts'

export const titlesOf = (cards: readonly Card[]): string[] => cards.map(({ title }) => `“${title}”`)

export function cardGuard(board: Board): Guard<'card'> {
  return (next, previous) => {
    const fault = next
      ? (changedTerms(board, next, previous) ??
        badDependency(board, next, previous) ??
        earlyStart(board, next, previous))
      : previous && stillNeeded(board, previous)
    if (fault) throw new Refusal('input', fault)
  }
}

export function awaitedFault(board: Board, card: Card): Message | undefined {
  const awaited = board.awaitedBy(card)
  return awaited.length > 0 ? message('board.fault.awaits', { cards: titlesOf(awaited) }) : undefined
}

function stillNeeded(board: Board, card: Card): Message | undefined {
  if (card.doer === 'agents' && isInHand(board.standingOf(card))) return message('board.fault.inHand')
  const dependents = board.dependentsOf(card).filter((other) => board.standingOf(other).column !== 'done')
  return dependents.length > 0 ? message('board.fault.hasDependents', { cards: titlesOf(dependents) }) : undefined
}

function changedTerms(board: Board, next: Card, previous?: Card): Message | undefined {
  if (previous?.doer !== 'agents' || board.standingOf(previous).column === 'waiting') return undefined
  const isSame = AGREED_TERMS.every((term) => isDeepStrictEqual(next[term], previous[term]))
  return isSame ? undefined : message('board.fault.agreed')
}

function badDependency(board: Board, next: Card, previous?: Card): Message | undefined {
  const added = next.dependsOn.filter((id) => !previous?.dependsOn.includes(id))
  for (const id of added) {
    const dependency = board.records.find('card', id)
    if (!dependency) return message('board.fault.noDependency')
    const reached = new Set([id])
    for (const one of reached)
      for (const further of board.records.find('card', one)?.dependsOn ?? []) reached.add(further)
    if (reached.has(next.id)) return message('board.fault.cycle', { card: dependency.title })
  }
  return undefined
}

/** The person's own cards. A member's are held to the same when they are assigned. */
function earlyStart(board: Board, next: Card, previous?: Card): Message | undefined {
  const isMoved = previous?.doer !== 'person' || previous.progress !== next.progress
  if (next.doer !== 'person' || next.progress === 'waiting' || !isMoved) return undefined
  const limit = board.book.moment().settings.wipLimit + 1
  const isFull = next.progress === 'doing' && board.inHandOf().length >= limit
  return awaitedFault(board, next) ?? (isFull ? message('board.fault.ownLimit', { limit }) : undefined)
}
