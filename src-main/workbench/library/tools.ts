// `library_recall` and `library_suggest`.
import * as z from 'zod'
import { searchEntries, titleKey, titleOf } from './search.ts'
import type { Run } from '#shared/run/run.ts'
import { ENTRY_LIMITS, ENTRY_TYPES, isPending, type Scope, SKILL_NAME } from '#shared/workbench/library.ts'
import type { AdvisersTool } from '../../runs/advisers.ts'
import { tool } from '../../runs/members/own-tools.ts'
import { argumentsOf } from '../../runs/members/tool-call.ts'
import type { TaskAtWork } from '../../runs/rules/decision.ts'
import type { Records } from '../../store/records.ts'
import type { Audience, Entry } from './shelf.ts'
import { suggest } from './suggestions.ts'
import { inFull } from './telling.ts'

const RECALL = { entries: 5, length: 8000, titles: 20 }
const SUGGESTIONS_PER_TASK = 10

const recallSchema = z.object({ query: z.string().trim().min(1).max(500).describe('A title, or a few words.') })

export function recallTool(entries: () => Entry[]): AdvisersTool {
  return {
    spec: tool('library_recall', "Read skills, workflows, notes and rules in the person's library.", recallSchema),
    use: (call) => recall(entries(), argumentsOf(recallSchema, call).query),
  }
}

function recall(entries: Entry[], query: string): string {
  const found = searchEntries(entries, query, 'some')
  const named = found.filter((entry) => titleOf(entry) === titleKey(query))
  let room = RECALL.length
  const given = (named.length > 0 ? named : found)
    .slice(0, RECALL.entries)
    .filter(({ text }, index) => (room -= text.length) >= 0 || index === 0)
  const rest = (named.length > 0 ? named : found).slice(given.length)
  const titles = rest.slice(0, RECALL.titles).map(({ title }) => title)
  const texts = given.map((entry) => inFull(entry, new Date()))
  if (rest.length > 0) texts.push(`${rest.length} more match. Ask for one by its title: ${titles.join('; ')}`)
  return texts.join('\n\n') || 'Nothing in the library holds any of these words.'
}

const suggestionSchema = z
  .object({
    type: z.enum(ENTRY_TYPES).exclude(['prompt']),
    title: z.string().trim().min(1).max(ENTRY_LIMITS.title),
    text: z.string().trim().min(1).max(20_000),
    reason: z.string().trim().min(1).max(ENTRY_LIMITS.reason).describe('Why, or for a skill when to use it.'),
    scope: z.enum(['workspace', 'global', 'room', 'me']).optional(),
  })
  .refine(({ type, title }) => type !== 'skill' || SKILL_NAME.test(title), "A skill's title is in kebab-case.")

export function suggestTool(records: Records, run: Run, task: TaskAtWork, audience: Audience): AdvisersTool {
  const source = { run: run.id, task: task.id, member: audience.member ?? task.attempt.member }
  return {
    spec: tool(
      'library_suggest',
      'Rarely: propose a lasting lesson for later tasks. A person decides.',
      suggestionSchema,
    ),
    use(call) {
      const { scope, reason, ...entry } = argumentsOf(suggestionSchema, call)
      const description = entry.type === 'skill' ? reason : ''
      return records.together(() => {
        const made = suggest(records, {
          entry: { ...entry, description, scope: scopeOf(scope, audience) },
          reason,
          source,
        })
        // Counted afterwards, so that a repeat of the last one is no fault.
        const own = records.all('suggestion').filter((one) => one.source.run === run.id && one.source.task === task.id)
        if (own.length > SUGGESTIONS_PER_TASK)
          throw new Error(`A task makes at most ${SUGGESTIONS_PER_TASK} suggestions.`)
        return isPending(made)
          ? 'It waits for a person, and holds for nobody until then. Carry on.'
          : 'A person has already answered this one. Carry on.'
      })
    },
  }
}

function scopeOf(wanted: z.output<typeof suggestionSchema>['scope'], { workspace, rooms, member }: Audience): Scope {
  if (wanted === 'global') return { kind: 'global' }
  if (wanted === 'me' && member) return { kind: 'member', id: member }
  return wanted === 'room' && rooms[0] ? { kind: 'room', id: rooms[0] } : { kind: 'workspace', id: workspace }
}
