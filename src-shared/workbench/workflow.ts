// A workflow is a checklist in Markdown. Its open steps make a plan in which each waits for the one before.
import { completePlan } from '../plan/edits.ts'
import { type Plan, PLAN_LIMITS } from '../plan/plan.ts'
import type { Entry } from './library.ts'

interface WorkflowStep {
  title: string
  details: string[]
  role?: string
}

const ITEM =
  /^(?<indent>[ \t]*)(?:[-*+•][ \t]|\d+(?:[.)][ \t]|[、）]|\.(?=\p{scx=Han})))[ \t]*(?:\[(?<tick>[ xX])\][ \t]*)?(?<words>\S.*)/u
const ROLE = /(?<=\s)@([\p{L}\p{N}_-]+)$/u

/** Those that are not ticked. */
export function openSteps(text: string): WorkflowStep[] {
  const steps: (WorkflowStep & { isDone: boolean })[] = []
  let margin = Infinity
  let isFenced = false
  for (const line of text.split(/\r\n?|\n/)) {
    if (line.trimStart().startsWith('```')) isFenced = !isFenced
    const { indent = '', tick, words } = (!isFenced && ITEM.exec(line.trimEnd())?.groups) || {}
    if (words && indent.length <= margin) {
      margin = indent.length
      const isDone = tick?.toLowerCase() === 'x'
      steps.push({ title: words.replace(ROLE, '').trim(), role: ROLE.exec(words)?.[1], details: [], isDone })
    } else if (isFenced || !line.startsWith('#')) steps.at(-1)?.details.push(line.replace(/^(?: {1,3}|\t)/, ''))
  }
  return steps.filter(({ isDone }) => !isDone)
}

export function planOfWorkflow({ title: goal, text }: Pick<Entry, 'title' | 'text'>): Plan {
  const steps = openSteps(text)
  const roles = new Set(steps.map(({ role = 'engineer' }) => role.toLowerCase()))
  return completePlan({
    goal,
    members: [...roles].map((role) => ({ name: role, role })),
    tasks: steps.map(({ title, details, role = 'engineer' }, index) => ({
      id: `step-${index + 1}`,
      title: title.slice(0, PLAN_LIMITS.titleLength),
      description: [title.length > PLAN_LIMITS.titleLength ? title : '', ...details].join('\n').trim(),
      role,
      dependsOn: index > 0 ? [`step-${index}`] : [],
    })),
  })
}
