// What a person can do to one task, and the one thing that would free it when it waits.
import {
  ArrowRight,
  Ban,
  Hand,
  type LucideIcon,
  MessageSquareReply,
  Plug,
  RotateCcw,
  Settings,
  SkipForward,
  CircleStop,
  UserRoundPen,
} from 'lucide-react'
import { create } from 'zustand'
import type { DshName } from '#shared/dsh.ts'
import type { Translator } from '#shared/i18n/translate.ts'
import { isCaptains } from '#shared/run/captain.ts'
import { actionsFor, type TaskAction } from '#shared/run/controls.ts'
import { isFinished } from '#shared/run/lookup.ts'
import type { Run, Task } from '#shared/run/run.ts'
import type { Remedy } from '#shared/run/waiting.ts'
import { startDemo } from '../dsh/demo.ts'
import { call } from '../engine/connection.ts'
import { showGate } from '../gates/show-gate.ts'
import { confirmEnding, confirmRestart } from '../run/confirmations.ts'
import { laneCommands } from '../run/lane-commands.ts'
import { pauseCommand } from '../run/run-commands.ts'
import { hasEnded } from '../run/standing.ts'
import type { Command, Confirmation } from '../state/commands.ts'
import { navigate, openTask } from '../state/navigation.ts'

const ICONS: Record<TaskAction, LucideIcon> = {
  stop: CircleStop,
  take: Hand,
  restart: RotateCcw,
  skip: SkipForward,
  cancel: Ban,
}

/** The task that the dialog for reassigning is open on. */
export const useReassigning = create<{ target?: { run: string; task: string } }>(() => ({}))

export function reassignCommand({ t }: Translator, run: string, task: string): Command {
  return {
    id: `reassign ${run} ${task}`,
    label: t('ui.reassign.open'),
    icon: UserRoundPen,
    hint: t('ui.reassign.hint'),
    perform: () => useReassigning.setState({ target: { run, task } }),
  }
}

export function taskCommands(text: Translator, run: Run, task: Task): Command[] {
  const confirmationOf = (action: TaskAction): Confirmation | undefined => {
    if (action === 'stop' || action === 'take') return undefined
    return action === 'restart' ? confirmRestart(text, task) : confirmEnding(text, run, task, action)
  }
  const actions = actionsFor(run, task).map((action): Command => ({
    id: `${action} ${run.id} ${task.id}`,
    label: text.t(`ui.control.${action}.label`),
    icon: ICONS[action],
    hint: text.t(`ui.control.${action}.hint`),
    confirmation: confirmationOf(action),
    perform: () => call('controlTask', { run: run.id, task: task.id, action }),
  }))
  if (hasEnded(run) || isFinished(task) || isCaptains(task) || task.kind === 'approval') return actions
  const openers = task.attempt?.seat ? Object.values(laneCommands(text, run.id, task.id)) : []
  return [reassignCommand(text, run.id, task.id), ...actions, ...openers]
}

export interface WaitingTask {
  run: string
  dsh: DshName
  task: string
  remedy: Remedy
}

export function remedyCommand(text: Translator, { run, dsh, task, remedy }: WaitingTask): Command {
  const command = (
    kind: Exclude<Remedy['kind'], 'resume' | 'reassign'>,
    icon: LucideIcon,
    perform: () => unknown,
  ): Command => ({
    id: `${kind} ${run}`,
    label: text.t(`ui.remedy.${kind}`),
    icon,
    perform,
  })
  switch (remedy.kind) {
    case 'resume':
      return pauseCommand(text, run, false)
    case 'reassign':
      return reassignCommand(text, run, task)
    case 'answer':
      return command('answer', MessageSquareReply, () => showGate(remedy.gate.id))
    case 'follow':
      return command('follow', ArrowRight, () => openTask(run, remedy.task))
    case 'connect':
      return command('connect', Plug, () => (dsh === 'demo' ? startDemo() : call('connectDsh', { start: true })))
    case 'settings':
      return command('settings', Settings, () => navigate({ screen: 'settings', section: 'work' }))
  }
}
