// Which questions reach the person, and which a member must settle itself.
import type { GateSubject } from '#shared/run/gate.ts'
import type { Run, Task } from '#shared/run/run.ts'
import type { Settings } from '#shared/settings.ts'

export const DECIDE_YOURSELF = 'Decide it yourself, log your choice with task_decide, and carry on.'

/** Its job is to find out what the person wants, so it would ask without end. */
export function clarifies({ kind }: Task): boolean {
  return kind === 'plan' || kind === 'requirements'
}

function gatesOfQuestions(run: Run, task: Task): Run['gates'] {
  return run.gates.filter(({ subject }) => subject.kind === 'question' && subject.task === task.id)
}

export function questionsLeft(run: Run, task: Task, { askBudget }: Settings): number {
  return clarifies(task) ? Math.max(0, askBudget - gatesOfQuestions(run, task).length) : Infinity
}

/** Whether technical questions are treated apart from those about the product and its scope. */
export function delegates({ expertise, offerDecideForMe }: Settings): boolean {
  return offerDecideForMe || expertise === 'non-technical'
}

/** How many choices a person left to the member that it has not logged. */
export function unloggedDecisions(run: Run, task: Task): number {
  const delegated = gatesOfQuestions(run, task).filter(({ closed }) => closed?.answer === 'delegate')
  const since = delegated[0]?.openedAt ?? 0
  const logged = run.posts.filter(({ kind, from, at }) => kind === 'decision' && from?.task === task.id && at >= since)
  return Math.max(0, delegated.length - logged.length)
}

interface Question {
  question: string
  options?: string[]
  technical?: boolean
}

/** The gate to open, or the words that send the member back to work. */
export function routeQuestion(
  run: Run,
  task: Task & { attempt: { member: string } },
  { question, options = [], technical }: Question,
  settings: Settings,
): (GateSubject & { kind: 'question' }) | string {
  if (technical && settings.expertise === 'non-technical')
    return `The person leaves technical choices to the team. ${DECIDE_YOURSELF}`
  if (questionsLeft(run, task, settings) === 0) return `You have no questions left. ${DECIDE_YOURSELF}`
  const mayDelegate = (technical && settings.offerDecideForMe) || undefined
  return { kind: 'question', task: task.id, member: task.attempt.member, question, options, mayDelegate }
}
