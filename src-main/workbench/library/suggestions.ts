// Agents propose and only a person adopts. Nothing that speaks to a member reads a suggestion.
import { hash } from 'node:crypto'
import { message } from '#shared/i18n/message.ts'
import { titleKey, titleOf } from './search.ts'
import { Refusal } from '#shared/problem.ts'
import { cut } from '#shared/text.ts'
import { isPending, proposedSchema, scopeKey } from '#shared/workbench/library.ts'
import type { NewFields, Stored } from '#shared/workbench/records.ts'
import type { Records } from '../../store/records.ts'

const NAMESAKE_LENGTH = 300

type NewSuggestion = Pick<NewFields<'suggestion'>, 'entry' | 'reason' | 'source'>

function gistOf({ type, title, text, scope = { kind: 'global' } }: NewSuggestion['entry']): string {
  return JSON.stringify([type, scopeKey(scope), titleKey(title), titleKey(text)])
}

/** A repeat gives the suggestion that is there, and so does one that already waits or is in force. A rejected one may come again from elsewhere. */
export function suggest(records: Records, { entry, reason, source }: NewSuggestion): Stored<'suggestion'> {
  const gist = gistOf(entry)
  const id = hash('sha256', JSON.stringify([gist, source.run, source.task, source.cycle])).slice(0, 12)
  const stands = (one: Stored<'suggestion'>): boolean =>
    isPending(one) || (one.adoptedAs !== undefined && records.find('entry', one.adoptedAs) !== undefined)
  const layer = entry.layer ?? (entry.scope?.kind === 'workspace' ? 'project' : 'team')
  return (
    records.find('suggestion', id) ??
    records.all('suggestion').find((one) => stands(one) && gistOf(one.entry) === gist) ??
    records.create(
      'suggestion',
      { entry: { ...entry, layer }, reason, source, namesake: namesakeText(records, entry) },
      id,
    )
  )
}

/** A member could otherwise undo a rule by suggesting a harmless one under its title. */
function namesakeText(records: Records, { type, title }: NewSuggestion['entry']): string | undefined {
  if (type === 'memory') return undefined
  const key = titleKey(title)
  const namesake = records.all('entry').find((one) => one.type === type && titleOf(one) === key)
  return namesake && cut(namesake.text, NAMESAKE_LENGTH)
}

export function adopt(records: Records, id: string, edits: Record<string, unknown>, now: number): Stored<'suggestion'> {
  const suggestion = records.get('suggestion', id)
  const fields = Object.entries(edits).filter(([field]) => field in proposedSchema.shape)
  // Edits that came too late must not pass for saved.
  if (suggestion.adoptedAt !== undefined && fields.length === 0) return suggestion
  requirePending(suggestion)
  return records.together(() => {
    const entry = records.create('entry', { ...suggestion.entry, ...Object.fromEntries(fields) })
    return records.update('suggestion', id, { adoptedAt: now, adoptedAs: entry.id })
  })
}

export function reject(records: Records, id: string, now: number): Stored<'suggestion'> {
  const suggestion = records.get('suggestion', id)
  if (suggestion.rejectedAt !== undefined) return suggestion
  requirePending(suggestion)
  return records.update('suggestion', id, { rejectedAt: now })
}

function requirePending(suggestion: Stored<'suggestion'>): void {
  if (!isPending(suggestion)) throw new Refusal('input', message('library.problem.answered'))
}
