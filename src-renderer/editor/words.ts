// How parts of a plan are named on screen.
import type { Translator } from '#shared/i18n/translate.ts'
import { byName, fieldAt, type FieldKey, isBlank, type Part, type Site } from '#shared/plan/fields.ts'
import type { Difference } from '#shared/plan/merge.ts'
import type { Plan } from '#shared/plan/plan.ts'
import { joinFacts } from '../text/format.ts'
import type { Fault } from './state/findings.ts'

export function titleOf(plan: Plan, id: string): string {
  return byName(plan.tasks).get(id)?.title.trim() || id
}

export function labelOf({ t }: Translator, part: Part, key: string): string {
  return fieldAt(part, key) ? t(`editor.field.${key as FieldKey}`) : key
}

export function ownerOf({ t }: Translator, plan: Plan, { part, name }: Site): string {
  return part === 'plan' ? t('editor.plan') : part === 'tasks' ? titleOf(plan, name) : name
}

/** The engine's words name the task and a key of the file. Beside the task itself, fewer say the same. */
export function faultText(text: Translator, { part, key, message }: Fault): string {
  switch (message.key) {
    case 'plan.missing':
    case 'plan.contractNeeds':
      return text.t('editor.fault.missing', { field: labelOf(text, part, key ?? '') })
    case 'plan.noTasks':
      return text.t('editor.fault.noTasks')
    case 'plan.noMembers':
      return text.t('editor.fault.noMembers')
    case 'plan.unknown.task':
      return text.t('editor.fault.task', message.params)
    case 'plan.unknown.member':
      return text.t('editor.fault.member', message.params)
    case 'plan.unknown.role':
      return text.t('editor.fault.role', message.params)
    default:
      return text.say(message)
  }
}

/** `plans` are searched in turn for the task's title. */
export function differenceText(text: Translator, difference: Difference, ...plans: Plan[]): string {
  const { part, name, change, keys } = difference
  const title = plans.map((plan) => byName(plan.tasks).get(name)?.title).find(Boolean) ?? name
  const owner = text.t(`editor.owner.${part}`, { name: part === 'tasks' ? title : name })
  return text.t(`editor.difference.${change}`, {
    owner,
    fields: joinFacts(...keys.map((key) => labelOf(text, part, key))),
  })
}

export function valueText({ t }: Translator, value: unknown): string {
  if (typeof value === 'boolean') return t(value ? 'editor.value.yes' : 'editor.value.no')
  if (isBlank(value)) return t('editor.value.empty')
  if (Array.isArray(value)) return value.join('\n')
  return typeof value === 'string' ? value : JSON.stringify(value)
}
