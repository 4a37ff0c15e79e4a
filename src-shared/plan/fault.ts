import { closest, distance } from 'fastest-levenshtein'
import { type Message, message } from '../i18n/message.ts'
import { Refusal } from '../problem.ts'
import { PLAN_LIMITS } from './plan.ts'

export type PlanPath = readonly (string | number)[]

export interface PlanFault {
  path: PlanPath
  message: Message
}

export function planTooLarge(): Refusal {
  return new Refusal('input', message('plan.tooLarge', { megabytes: PLAN_LIMITS.fileBytes / 1e6 }))
}

/** As people would write it: `tasks[2].dependsOn`. */
export function pathText(path: PlanPath): string {
  return path.map((step, index) => (typeof step === 'number' ? `[${step}]` : index > 0 ? `.${step}` : step)).join('')
}

const letters = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '')

export function nearest(typed: string, known: readonly string[]): string | undefined {
  const best = closest(letters(typed), known.map(letters))
  return known.find((name) => letters(name) === best)
}

/** Suggests the known name that was probably meant, or lists them all. */
export function suggestion(typed: string, known: readonly string[]): Message {
  const name = nearest(typed, known)
  if (name === undefined) return message('plan.noneKnown')
  const isNear = distance(letters(typed), letters(name)) <= Math.max(1, typed.length / 3)
  return isNear ? message('plan.didYouMean', { name }) : message('plan.known', { names: known })
}
