// The board's addresses.
import type { Card } from '#shared/workbench/card-standing.ts'
import type { AppLocation } from '../../state/location.ts'

export const VIEWS = ['agents', 'person', 'todos', 'results'] as const

export function cardLocation({ id, doer }: Pick<Card, 'id' | 'doer'>): AppLocation {
  return { screen: 'board', path: [doer, id] }
}
