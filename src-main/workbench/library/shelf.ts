// Which entries hold for one member at one task.
import { titleOf } from './search.ts'
import { MEMORY_LAYERS, type Scope, SCOPE_KINDS } from '#shared/workbench/library.ts'
import type { Stored } from '#shared/workbench/records.ts'

export type Entry = Stored<'entry'>

export interface Audience {
  workspace: string
  rooms: string[]
  /** A lasting member's id. */
  member?: string
}

export interface Shelf {
  /** In the order in which they get their place in a budget. */
  inForce: Entry[]
  overridden: Entry[]
  off: Entry[]
}

export const specificity = ({ scope }: Entry): number => SCOPE_KINDS.indexOf(scope.kind)
export const depth = ({ type, layer }: Entry): number => (type === 'memory' ? MEMORY_LAYERS.indexOf(layer) : 0)

function reaches(scope: Scope, { workspace, rooms, member }: Audience): boolean {
  if (scope.kind === 'global') return true
  return scope.kind === 'room' ? rooms.includes(scope.id) : scope.id === (scope.kind === 'member' ? member : workspace)
}

/** `entries` are oldest first. */
export function shelfFor(entries: readonly Entry[], audience: Audience): Shelf {
  const inScope = entries.filter(({ scope }) => reaches(scope, audience))
  const enabled = inScope.filter(({ isEnabled }) => isEnabled)
  const keyOf = (entry: Entry): string => `${entry.type} ${titleOf(entry)}`
  const narrowest = new Map<string, number>()
  for (const entry of enabled) {
    if (entry.type === 'memory' || entry.scope.kind === 'global') continue
    narrowest.set(keyOf(entry), Math.max(specificity(entry), narrowest.get(keyOf(entry)) ?? 0))
  }
  const { inForce = [], overridden = [] } = Object.groupBy(enabled, (entry) =>
    specificity(entry) < (narrowest.get(keyOf(entry)) ?? 0) ? 'overridden' : 'inForce',
  )
  return {
    // Of equals the newest comes first, so that what was just adopted is told even when the budget is full.
    inForce: inForce
      .toReversed()
      .toSorted((a, b) => b.priority - a.priority || rank(a) - rank(b) || specificity(b) - specificity(a)),
    overridden,
    off: inScope.filter(({ isEnabled }) => !isEnabled),
  }
}

/** What the team knows and what is known of the project are equals. */
const rank = (entry: Entry): number => Math.min(depth(entry), MEMORY_LAYERS.indexOf('team'))
