// From the text of a plan, however faulty, to something that can be edited.
import { checkPlan } from '#shared/plan/check.ts'
import { withUniqueNames } from '#shared/plan/edits.ts'
import { readPlanText } from '#shared/plan/parse.ts'
import { MOST_TASKS_EVER, type Plan } from '#shared/plan/plan.ts'
import { type Problem, Refusal } from '#shared/problem.ts'

/** A plan that is too large for the present settings is read all the same, so that it can be cut down. */
const RULES = { limits: { members: MOST_TASKS_EVER, tasks: MOST_TASKS_EVER } }

/** `leftOut` has the faults that the plan itself no longer shows, such as an unknown key. Throws a `Refusal`. */
export function readForEditing(text: string): { plan: Plan; leftOut: Problem[] } {
  const { plan: read, problems } = readPlanText(text, RULES)
  const notAPlan = problems.filter(({ message }) => message.key === 'plan.notAPlan')
  if (notAPlan.length > 0) throw new Refusal('input', notAPlan)
  const plan = withUniqueNames(read)
  const shown = new Set(checkPlan(plan, RULES).faults.map(({ message }) => JSON.stringify(message)))
  return { plan, leftOut: problems.filter(({ message }) => !shown.has(JSON.stringify(message))) }
}
