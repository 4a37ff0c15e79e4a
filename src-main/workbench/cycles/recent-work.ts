// What a member is told when it is asked to reflect: the record of its recent work, not its own account of it.
import { attemptsOf } from '#shared/run/lookup.ts'
import { tokensIn, usageOfAttempts } from '#shared/run/progress.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { cut } from '#shared/text.ts'
import { findingsOf, type RefusalFacts, refusalsOf } from '#shared/workbench/run-facts.ts'
import { bullets } from '../../runs/rules/prose.ts'
import { describeFinding } from '../../runs/rules/replies.ts'

export const RECENT_WORK_BUDGET = { runs: 10, tasks: 20, eachFact: 400, eachTask: 1500 }

const REQUEST = [
  'Look back on your recent work, whose record follows. Change nothing.',
  'Hand in one short retrospective as your summary: what went well, what did not, and why.',
  'If something is worth keeping for later tasks, call library_suggest first, in the same reply: a memory for a lesson, a rule for a standard. A person decides on each.',
].join('\n')

/** `work` is oldest first, each with the member's name in that run. */
export function describeRecentWork(work: readonly { run: Run; name: string }[]): string {
  const tasks = work.flatMap(({ run, name }) =>
    run.tasks
      .filter((task) => attemptsOf(task).some(({ member }) => member === name))
      .map((task) => ({ run, task, name })),
  )
  const lines = tasks.slice(-RECENT_WORK_BUDGET.tasks).map(({ run, task, name }) => describeTask(run, task, name))
  return `${REQUEST}\n\n${bullets(lines)}`
}

function describeTask(run: Run, task: Task, name: string): string {
  const attempts = attemptsOf(task).filter(({ member }) => member === name)
  const turns = attempts.reduce((sum, { turn }) => sum + turn, 0)
  const facts = [
    `"${task.title}": ${task.state}; turns: ${turns}; tokens: ${tokensIn(usageOfAttempts(attempts))}`,
    ...refusalsOf(task)
      .filter(({ member }) => member === name)
      .map((refusal) => `A hand-in was refused: ${describeRefusal(refusal)}`),
    ...findingsOf(run)
      .filter(({ review }) => review.reviews.includes(task.id))
      .map(({ finding }) => `A review found: ${describeFinding(finding)}`),
  ]
  return cut(facts.map((fact) => cut(fact, RECENT_WORK_BUDGET.eachFact)).join('\n'), RECENT_WORK_BUDGET.eachTask)
}

function describeRefusal({ objection, command }: RefusalFacts): string {
  if (objection.kind === 'check') return `it failed ${command}`
  if (objection.kind === 'paths') return objection.faults.map(({ path, fault }) => `${path} (${fault})`).join(', ')
  return objection.kind === 'person' ? `the person sent it back. ${objection.note ?? ''}` : "it broke the run's rules"
}
