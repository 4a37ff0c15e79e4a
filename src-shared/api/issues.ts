// What a schema found wrong with a value, in words for people.
import type * as z from 'zod'
import { type Message, message } from '../i18n/message.ts'
import { pathText, type PlanPath } from '../plan/fault.ts'
import { Refusal } from '../problem.ts'

const TYPES = ['string', 'number', 'int', 'boolean', 'array', 'object'] as const

type Wording = (name: string, cause: Message) => Message

/** Throws a `Refusal` that names each bad value and its cause. */
export function parseOrRefuse<Value>(
  schema: z.ZodType<Value>,
  input: unknown,
  word: Wording = (name, cause) => message('problem.badValue', { name, cause }),
): Value {
  const result = schema.safeParse(input, { reportInput: true, jitless: true })
  if (result.success) return result.data
  const problems = result.error.issues
    .map(nearestIssue)
    .map((issue) => ({ message: word(pathText(issue.path as PlanPath), describeIssue(issue)) }))
  throw new Refusal('input', problems)
}

/** Of a union's alternatives, the one with the fewest faults is taken as meant. */
function nearestIssue(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  const inner = issue.code === 'invalid_union' && issue.errors.toSorted((a, b) => a.length - b.length)[0]?.[0]
  return inner ? nearestIssue({ ...inner, path: [...issue.path, ...inner.path] }) : issue
}

export function describeIssue(issue: z.core.$ZodIssue): Message {
  switch (issue.code) {
    case 'too_big': {
      const most = Number(issue.maximum)
      if (issue.origin === 'string') return message('plan.tooLong', { most })
      return issue.origin === 'array' ? message('plan.tooMany', { most }) : message('value.most', { limit: most })
    }
    case 'too_small': {
      const isLength = issue.origin === 'string' || issue.origin === 'array'
      return isLength ? message('value.empty') : message('value.least', { limit: Number(issue.minimum) })
    }
    case 'invalid_value':
      return message('value.oneOf', { values: issue.values.join(', ') })
    case 'invalid_type': {
      if ('input' in issue && issue.input === undefined) return message('value.missing')
      const type = TYPES.find((known) => known === issue.expected)
      return message(type ? `value.expected.${type}` : 'value.malformed')
    }
    default:
      return message('value.malformed')
  }
}
