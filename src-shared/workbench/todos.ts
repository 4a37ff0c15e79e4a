// Which of the person's todos show where.
import { isOverdue } from './card-standing.ts'
import type { Stored } from './records.ts'

export type Todo = Stored<'todo'>

export const QUADRANTS = {
  q1: { isImportant: true, isUrgent: true },
  q2: { isImportant: true, isUrgent: false },
  q3: { isImportant: false, isUrgent: true },
  q4: { isImportant: false, isUrgent: false },
}
export type Quadrant = keyof typeof QUADRANTS
export const QUADRANT_NAMES = Object.keys(QUADRANTS) as Quadrant[]

const SMART_VIEW_LENGTH = 8

export interface Here {
  today: string
  /** Absent: every workspace. */
  workspace?: string
}

/** In this machine's time zone. */
export function localDay(at: Date): string {
  return new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
}

export function quadrantOf({ isImportant, isUrgent }: Todo): Quadrant {
  if (isImportant) return isUrgent ? 'q1' : 'q2'
  return isUrgent ? 'q3' : 'q4'
}

export function partsOf({ text }: Todo): { title: string; description: string } {
  const [title = '', ...rest] = text.split(/\r\n?|\n/)
  return { title, description: rest.join('\n') }
}

/** One that has become a card goes on there. */
export function isOpen({ state, card }: Todo): boolean {
  return state !== 'done' && state !== 'cancelled' && card === undefined
}

/** A project's todos are private to it. */
export function belongsHere(todo: Todo, { workspace }: Here): boolean {
  return todo.track !== 'project' || workspace === undefined || todo.workspace === workspace
}

export function isCurrent(todo: Todo, { today }: Here): boolean {
  return isOpen(todo) && !(todo.track === 'daily' && isOverdue({ due: todo.day }, today))
}

/** The few to do next, most pressing first. */
export function smartView(todos: readonly Todo[], here: Here): Todo[] {
  const reasons: ((todo: Todo) => boolean)[] = [
    (todo) => isOverdue(todo, here.today),
    ({ due }) => due === here.today,
    ({ track }) => track === 'project' && here.workspace !== undefined,
    ({ isImportant, isUrgent }) => isImportant && isUrgent,
    ({ isImportant }) => isImportant,
    ({ track, day }) => track === 'daily' && day === here.today,
  ]
  const current = todos.filter((todo) => belongsHere(todo, here) && isCurrent(todo, here))
  return [...new Set(reasons.flatMap((reason) => current.filter(reason)))].slice(0, SMART_VIEW_LENGTH)
}
