import { message } from '#shared/i18n/message.ts'
import { titleKey, titleOf } from './search.ts'
import { Refusal } from '#shared/problem.ts'
import { type Entry, scopeKey, SKILL_NAME } from '#shared/workbench/library.ts'
import type { Stored } from '#shared/workbench/records.ts'
import type { Records } from '../../store/records.ts'

export function guardEntries(records: Records): void {
  records.guard('entry', (entry) => {
    if (!entry) return
    const { type, title } = entry
    if (type === 'skill') requireSkill(entry)
    // Memories that contradict each other are both kept. Of anything else, a title must name one.
    if (type !== 'memory' && namesakeOf(records, entry, entry.id))
      throw new Refusal('input', message('library.problem.taken', { title }))
  })
}

function requireSkill({ title, description }: Pick<Entry, 'title' | 'description'>): void {
  if (!SKILL_NAME.test(title)) throw new Refusal('input', message('library.problem.skillName', { title }))
  if (!description) throw new Refusal('input', message('library.problem.skillDescription'))
}

export function namesakeOf(
  records: Records,
  entry: Pick<Entry, 'type' | 'title' | 'scope'>,
  besides?: string,
): Stored<'entry'> | undefined {
  const [title, scope] = [titleKey(entry.title), scopeKey(entry.scope)]
  return records
    .all('entry')
    .find(
      (one) => one.type === entry.type && one.id !== besides && titleOf(one) === title && scopeKey(one.scope) === scope,
    )
}
