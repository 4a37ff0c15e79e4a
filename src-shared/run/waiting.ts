// Why a task is not moving, in one sentence, and what would free it.
import { type Message, message } from '../i18n/message.ts'
import { sortGraph } from '../plan/graph.ts'
import { captainsWork } from './captain.ts'
import { type Gate, gateReason, openGates, taskOfGate } from './gate.ts'
import { isFinished, pendingHandIn } from './lookup.ts'
import type { Run, Task } from './run.ts'
import { type Hold, schedule } from './schedule.ts'

export type Remedy =
  | { kind: 'answer'; gate: Gate }
  /** Nothing is wrong: it follows that task. */
  | { kind: 'follow'; task: string }
  /** `reassign`: give it to a free member. `settings`: allow more members at once. */
  | { kind: 'resume' | 'connect' | 'reassign' | 'settings' }

interface Wait {
  reason: Message
  remedy: Remedy
}

/** By task id, for every task that is neither moving nor finished. */
export function waitsOf(run: Run, dshConnected: boolean, isDriven = true): Map<string, Wait> {
  const gates = new Map(openGates(run).map((gate) => [taskOfGate(gate), gate]))
  const titles = new Map(run.tasks.map((task) => [task.id, task.title]))
  const title = (id?: string): string => titles.get(id ?? '') ?? ''
  const { holds } = schedule(run)
  const planning = captainsWork(run)
  const waits = new Map<string, Wait>()
  const wait = (reason: Message, remedy: Remedy): Wait => ({ reason, remedy })

  const afterOthers = (ids: string[]): Wait => {
    const remedies = ids.flatMap((id) => waits.get(id)?.remedy ?? [])
    const blocked = remedies.find((remedy) => remedy.kind === 'answer' && taskOfGate(remedy.gate) !== undefined)
    if (blocked?.kind === 'answer')
      return wait(message('waiting.blocker', { task: title(taskOfGate(blocked.gate)) }), blocked)
    return wait(message('waiting.dependencies', { tasks: ids.map(title) }), { kind: 'follow', task: ids[0] ?? '' })
  }
  const held = (hold: Hold): Wait =>
    hold.kind === 'scope'
      ? wait(message('waiting.scope', { task: title(hold.task) }), { kind: 'follow', task: hold.task })
      : wait(
          message(hold.names.length === 1 ? 'waiting.member' : 'waiting.members', {
            name: hold.names,
            number: hold.names.length,
          }),
          { kind: 'reassign' },
        )

  const waitOf = (task: Task): Wait | undefined => {
    const [own, whole, hold] = [gates.get(task.id), gates.get(undefined), holds.get(task.id)]
    if (own) return wait(gateReason(run, own), { kind: 'answer', gate: own })
    if (hold?.kind === 'dependencies') return afterOthers(hold.names)
    if (planning && planning !== task && (run.phase === 'staged' || task.kind === 'approval'))
      return wait(message('waiting.captain'), { kind: 'follow', task: planning.id })
    if (run.paused) return wait(message('waiting.paused'), { kind: 'resume' })
    if (whole && !(task.state === 'running' && pendingHandIn(task))) {
      return wait(message(run.phase === 'staged' ? 'waiting.approval' : 'waiting.gate'), {
        kind: 'answer',
        gate: whole,
      })
    }
    if (!isDriven) return wait(message('waiting.driver'), { kind: 'resume' })
    if (!dshConnected) return wait(message('waiting.dsh'), { kind: 'connect' })
    if (task.state !== 'running') return hold ? held(hold) : wait(message('waiting.turn'), { kind: 'settings' })
    return task.attempt?.strikes.outages ? wait(message('waiting.provider'), { kind: 'reassign' }) : undefined
  }

  for (const task of sortGraph(run.tasks).order) {
    const found = isFinished(task) ? undefined : waitOf(task)
    if (found) waits.set(task.id, found)
  }
  return waits
}
