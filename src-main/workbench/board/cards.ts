// Puts a card on the board for another part of the workbench.
import { PLAN_LIMITS } from '#shared/plan/plan.ts'
import { cut } from '#shared/text.ts'
import type { Mandate } from '#shared/workbench/board.ts'
import type { NewFields, Stored } from '#shared/workbench/records.ts'
import type { Records } from '../../store/records.ts'

/** A title that is too long is cut. With an `id`, a repeat gives the card that is there. */
export function addCard(records: Records, card: NewFields<'card'> & { mandate: Mandate }, id?: string): Stored<'card'> {
  return records.create('card', { ...card, title: cut(card.title, PLAN_LIMITS.titleLength, '') }, id)
}
