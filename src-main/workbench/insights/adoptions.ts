// When what members are told was changed on purpose.
import type { Adoption } from '#shared/workbench/insights.ts'
import type { Records } from '../../store/records.ts'

/** Each adopted suggestion, even if its entry is gone, and each rule that a person wrote. Not those of other workspaces. */
export function adoptionsIn(records: Records, workspace?: string): Adoption[] {
  const suggestions = records.all('suggestion')
  const suggested = new Set(suggestions.map(({ adoptedAs }) => adoptedAs))
  const adopted = suggestions.flatMap(({ id, entry, adoptedAt: at, adoptedAs = '' }) =>
    at === undefined ? [] : { id, at, entry: records.find('entry', adoptedAs) ?? entry },
  )
  const written = records
    .all('entry')
    .filter(({ id, type }) => type === 'rule' && !suggested.has(id))
    .map((entry) => ({ id: entry.id, at: entry.createdAt, entry }))
  return [...adopted, ...written]
    .filter(({ entry: { scope } }) => scope.kind !== 'workspace' || scope.id === (workspace ?? scope.id))
    .map(({ id, at, entry }) => ({ id, at, title: entry.title }))
}
