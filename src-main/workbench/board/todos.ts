// The person's todos: their rules, their lists, and how one becomes a card.
import type { ApiInput, ApiOutput } from '#shared/api/api.ts'
import { message } from '#shared/i18n/message.ts'
import { PLAN_LIMITS } from '#shared/plan/plan.ts'
import { Refusal } from '#shared/problem.ts'
import type { Card } from '#shared/workbench/card-standing.ts'
import { belongsHere, isCurrent, partsOf, QUADRANT_NAMES, quadrantOf, smartView } from '#shared/workbench/todos.ts'
import type { Guard, Records } from '../../store/records.ts'
import type { Board } from './board.ts'
import { addCard } from './cards.ts'
import { pagesOf } from './listing.ts'

const PRIORITY_OF = { q1: 'urgent', q2: 'high', q3: 'high', q4: 'normal' } as const

export const todoGuard: Guard<'todo'> = (todo) => {
  if (todo?.track === 'project' && !todo.workspace) throw new Refusal('input', message('board.fault.todoWorkspace'))
  if (todo?.track === 'daily' && !todo.day) throw new Refusal('input', message('board.fault.todoDay'))
}

/** The todo that a deleted card came from ends as the card did, and can then be taken up again. */
export function releaseTodo(board: Board): Guard<'card'> {
  return (next, card) => {
    const todo = !next && card?.mandate.basis === 'todo' && board.records.find('todo', card.mandate.source ?? '')
    if (!todo || todo.card !== card.id) return
    const state = board.standingOf(card).column === 'done' ? 'done' : 'cancelled'
    board.records.update('todo', todo.id, { card: undefined, state })
  }
}

export function listTodos(records: Records, input: ApiInput<'listTodos'>): ApiOutput<'listTodos'> {
  const all = records.all('todo')
  const onTrack = all.filter((todo) => todo.track === input.track && belongsHere(todo, input)).toReversed()
  const { current = [], past = [] } = Object.groupBy(onTrack, (todo) => (isCurrent(todo, input) ? 'current' : 'past'))
  const quadrants = Object.groupBy(input.withPast ? [...current, ...past] : current, quadrantOf)
  return { next: smartView(all, input), quadrants: pagesOf(QUADRANT_NAMES, quadrants, input.most, (todo) => todo) }
}

export function convertTodo(records: Records, id: string): Card {
  return records.together(() => {
    const todo = records.get('todo', id)
    if (todo.card !== undefined) return records.get('card', todo.card)
    const { title, description } = partsOf(todo)
    const card = addCard(records, {
      title,
      description: title.length > PLAN_LIMITS.titleLength ? todo.text : description,
      workspace: todo.workspace,
      due: todo.due,
      doer: 'person',
      priority: PRIORITY_OF[quadrantOf(todo)],
      mandate: { basis: 'todo', source: id },
    })
    records.update('todo', id, { card: card.id })
    return card
  })
}
