// What a mirrored task says, in the keys of a plan. Whatever a key cannot hold goes into the description.
import type { Translator } from '#shared/i18n/translate.ts'
import type { MirroredTask, MirrorSource } from '#shared/mirror.ts'
import { type Contract, PLAN_LIMITS } from '#shared/plan/plan.ts'
import { leavesRepository, normalizePattern } from '#shared/plan/scope.ts'
import { asLine } from './plan-names.ts'

type Terms = Pick<Contract, 'title' | 'description' | 'objective' | 'acceptance' | 'inScope' | 'outOfScope' | 'verify'>

const { textLength, titleLength, listLength } = PLAN_LIMITS
/** Short enough to fit with a label, even if each character takes two code units. */
const PIECE = new RegExp(`[^]{1,${textLength / 2 - 100}}`, 'gu')

const fitsText = (text: string): boolean => text.length <= textLength

function isPattern(typed: string): boolean {
  const pattern = normalizePattern(typed)
  return typed.length <= titleLength && !/^!|^\s|\s$|\p{Cc}/u.test(pattern) && !leavesRepository(pattern)
}

export function termsOf(task: MirroredTask, source: MirrorSource, { t }: Translator): Terms {
  const paragraphs = task.description === undefined ? [] : [task.description]
  const tell = (label: string, items: string[]): void => {
    if (items.length > 0) paragraphs.push(`${label}:\n${items.join('\n')}`)
  }
  /** All or nothing, as half a scope would forbid work that the task was allowed. */
  const keep = (key: string, items: string[], fits: (item: string) => boolean): string[] => {
    if (items.length <= listLength / 2 && items.every(fits)) return items
    tell(key, items)
    return []
  }

  const title = asLine(task.title, titleLength) || asLine(task.id, titleLength) || '?'
  if (title !== task.title && task.title !== task.objective) tell('title', [task.title])
  const [objective] = keep('objective', task.objective === undefined ? [] : [task.objective], fitsText)
  const acceptance = keep('acceptance', task.acceptance, fitsText)
  const inScope = keep('inScope', task.inScope, isPattern)
  const outOfScope = keep('outOfScope', task.outOfScope, isPattern)
  // expert-team allows prose here, which must never reach a shell.
  const verify = keep('verify', task.verify, (command) => source !== 'expert-team' && fitsText(command))
  tell('findings', task.findings)
  for (const [key, note] of Object.entries(task.notes)) if (note) tell(key, [note])

  const whole = paragraphs.join('\n\n')
  const [description, ...overflow] = fitsText(whole) ? [whole] : (whole.match(PIECE) ?? [])
  const continued = overflow.map((text) => t('mirror.plan.continued', { text }))
  return { title, description, objective, acceptance: [...acceptance, ...continued], inScope, outOfScope, verify }
}
