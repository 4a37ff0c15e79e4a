// Calling the captain, and coming back to the plan gate when it is done.
import { message } from '#shared/i18n/message.ts'
import { captainsName, isCaptains } from '#shared/run/captain.ts'
import type { RunFact } from '#shared/run/events.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { blankTask, freeId } from './derived.ts'
import { type Moment, openGate } from './decision.ts'

const FIRST_TASK = 'plan'

/** With no `request`, it writes the run's first plan. */
export function captainsTask(run: Run, { say }: Pick<Moment, 'say'>, request?: string): Task {
  const { id, round } = request === undefined ? { id: FIRST_TASK, round: 1 } : freeId(run, FIRST_TASK, 2)
  const title = say(message(request === undefined ? 'derived.plan' : 'derived.replan'))
  return { ...blankTask(id, title, 'plan'), description: request, candidates: [captainsName(run)], derived: { round } }
}

/** For a task that is ending. Approval looks for uncommitted changes again, so `modified` may be out of date. */
export function backToPlanGate(run: Run, task: Task, modified = lastModified(run)): RunFact[] {
  return run.phase === 'staged' && isCaptains(task) ? [openGate(run, { kind: 'plan', modified })] : []
}

function lastModified({ gates }: Run): string[] {
  return gates.flatMap(({ subject }) => (subject.kind === 'plan' ? [subject.modified] : [])).at(-1) ?? []
}

/** In its contract, so that a captain who starts over still has all that was asked. */
export function withRequest({ description }: Task, words: string): Pick<Task, 'description'> {
  return { description: [description, words].filter(Boolean).join('\n\n') }
}
