// What a member is told of the entries that hold for it, within the budgets.
import type { LibraryPart } from '#shared/api/library.ts'
import { cut } from '#shared/text.ts'
import { titleKey, titleOf } from './search.ts'
import { isRecalledOnly, LIBRARY_BUDGET, textHoldsTitle } from '#shared/workbench/library.ts'
import { bullets, section } from '../../runs/rules/prose.ts'
import { depth, type Entry, specificity } from './shelf.ts'

const DESCRIPTION_LENGTH = 300
const MENTION = /\[\[([^[\]\n]+)\]\]/g

const HEADINGS: Record<LibraryPart, string> = {
  rules: 'Rules that the person has set',
  memory: 'What is remembered',
  catalogue: 'Skills and workflows. When one fits your task, read it first with library_recall',
  quoted: 'From the library, for this task',
}

export interface Telling {
  part: LibraryPart
  told: Entry[]
  leftOut: Entry[]
  used: number
  /** Empty when there is nothing to tell. */
  text: string
}

/** For the system prompt. It depends on no task, so that providers can cache it. */
export function standingParts(inForce: readonly Entry[]): Telling[] {
  const rules = inForce.filter(({ type }) => type === 'rule')
  const memory = inForce.filter((entry) => entry.type === 'memory' && !isRecalledOnly(entry))
  const listed = inForce.filter((entry) => (entry.type === 'skill' || entry.type === 'workflow') && isOffered(entry))
  return [tell('rules', rules, asBullet), tell('memory', memory, asBullet), tell('catalogue', listed, asListing)]
}

/** For the assignment: what `words` name as `[[title]]`, then the standing prompts. */
export function quotedPart(inForce: readonly Entry[], told: ReadonlySet<Entry>, words: string, now: Date): Telling {
  const titles = new Set(Array.from(words.matchAll(MENTION), ([, title = '']) => titleKey(title)))
  const named = titles.size > 0 ? inForce.filter((entry) => titles.has(titleOf(entry)) && !told.has(entry)) : []
  const standing = inForce.filter(({ type, isStanding }) => type === 'prompt' && isStanding)
  return tell('quoted', [...new Set([...named, ...standing])], (entry) => inFull(entry, now))
}

/** DSH keeps such a skill from the model unless a person names it, and so do we. */
export function isOffered({ frontMatter }: Entry): boolean {
  return !/^"?(?:true|yes|on|1)"?$/i.test(JSON.stringify(frontMatter?.['disable-model-invocation'] ?? false))
}

export function inFull({ type, title, text, folder }: Entry, now: Date): string {
  // Swedish writes the local date and time as ISO 8601 does.
  const [date = '', time = ''] = type === 'prompt' ? now.toLocaleString('sv').split(' ') : []
  const body = type === 'prompt' ? text.replaceAll('{{date}}', date).replaceAll('{{time}}', time.slice(0, 5)) : text
  return [`### ${title} (${type})`, folder && `Its other files are in ${folder}`, body].filter(Boolean).join('\n')
}

function asBullet({ title, text }: Entry): string {
  return bullets([textHoldsTitle({ title, text }) ? text : `${title}: ${text}`])
}

function asListing({ title, description }: Entry): string {
  return bullets([description ? `${title}: ${cut(description, DESCRIPTION_LENGTH)}` : title])
}

/** An entry is told whole or not at all, since half a rule may mean its opposite. */
function tell(part: LibraryPart, entries: readonly Entry[], write: (entry: Entry) => string): Telling {
  const lines = new Map<Entry, string>()
  let room = LIBRARY_BUDGET[part]
  for (const entry of entries) {
    const leastLength = part === 'catalogue' ? entry.title.length : entry.text.length
    const line = leastLength < room && write(entry)
    if (!line || line.length >= room) continue
    lines.set(entry, line)
    room -= line.length + 1
  }
  const told = [...lines.keys()].toSorted(inReadingOrder)
  const leftOut = entries.filter((entry) => !lines.has(entry))
  const rest = leftOut.length > 0 ? [`${leftOut.length} more did not fit. library_recall finds them.`] : []
  const text = section(HEADINGS[part], [...told.map((entry) => lines.get(entry)), ...rest].join('\n'))
  return { part, told, leftOut, used: LIBRARY_BUDGET[part] - room, text }
}

/** The widest and oldest first, so that a new entry changes as little of a cached prompt as it can. */
function inReadingOrder(a: Entry, b: Entry): number {
  return specificity(a) - specificity(b) || depth(a) - depth(b) || a.createdAt - b.createdAt || (a.id < b.id ? -1 : 1)
}
