// What a run's tasks say that cannot all be true, whichever plugin wrote them.
import { type Message, message } from '#shared/i18n/message.ts'
import { isTaskState, MIRROR_LIMITS, type MirroredRun } from '#shared/mirror.ts'
import { backEdges } from './cycles.ts'

const ENDED = ['finished', 'failed', 'cancelled']
/** Not `failed`: a repair rightly follows a review that failed. */
const HOLDING_BACK = ['pending', 'running', 'blocked']

export function hasEnded({ state, archived }: MirroredRun): boolean {
  return archived || ENDED.includes(state)
}

export function withContradictions(run: MirroredRun): MirroredRun {
  return { ...run, problems: capped([...run.problems, ...contradictions(run)]) }
}

export function capped(problems: Message[]): Message[] {
  const count = problems.length - MIRROR_LIMITS.problems
  return count > 0
    ? [...problems.slice(0, MIRROR_LIMITS.problems), message('mirror.moreProblems', { count })]
    : problems
}

function* contradictions(run: MirroredRun): Generator<Message> {
  const { tasks } = run
  const byId = Map.groupBy(tasks, (task) => task.id)
  for (const [id, { length }] of byId) if (length > 1) yield message('mirror.task.repeated', { id, times: length })
  for (const { cycle } of backEdges(tasks)) yield message('mirror.task.cycle', { cycle })
  for (const { id, state, dependsOn } of tasks) {
    if (!isTaskState(state)) yield message('mirror.task.unknownState', { id, state })
    for (const missing of dependsOn) if (!byId.has(missing)) yield message('mirror.task.dangling', { id, missing })
    if (state !== 'running') continue
    if (hasEnded(run)) yield message('mirror.task.runningAfterEnd', { id })
    const open = dependsOn.filter((other) => HOLDING_BACK.includes(byId.get(other)?.[0]?.state ?? ''))
    if (open.length > 0) yield message('mirror.task.early', { id, tasks: open })
  }
}
