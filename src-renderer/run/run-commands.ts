// What a person can do to a run as a whole.
import { Archive, ArchiveRestore, GitMerge, Pause, Play, CircleStop, Trash2 } from 'lucide-react'
import type { Translator } from '#shared/i18n/translate.ts'
import { plannedTasks } from '#shared/run/captain.ts'
import { isErrand, runState } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import { call } from '../engine/connection.ts'
import { type Command, notify } from '../state/commands.ts'
import { saveTemplateCommand } from '../templates/save-command.ts'
import { cycleCommand } from '../workbench/cycles/start-command.ts'
import { confirmDiscard } from './confirmations.ts'
import { laneCommands } from './lane-commands.ts'
import { hasEnded } from './standing.ts'

export function pauseCommand({ t }: Translator, run: string, paused: boolean): Command {
  return {
    id: `pause ${run}`,
    label: t(paused ? 'ui.run.pause' : 'ui.run.resume'),
    icon: paused ? Pause : Play,
    hint: paused ? t('ui.run.pauseHint') : undefined,
    shortcut: 'pause',
    perform: () => call('pauseRun', { run, paused }),
  }
}

export function updateCommand({ t }: Translator, { id, base: { branch: base } }: Run): Command {
  return {
    id: `update ${id}`,
    label: t('ui.run.update', { base }),
    icon: GitMerge,
    hint: t('ui.run.updateHint'),
    async perform() {
      const outcome = await call('updateFromBase', { run: id })
      notify(`update.${outcome}`, { base })
    },
  }
}

/** Only those that apply now. */
export function runCommands(
  text: Translator,
  run: Run,
): Partial<
  Record<
    'pause' | 'stop' | 'discard' | 'archive' | 'editor' | 'terminal' | 'update' | 'saveTemplate' | 'cycle',
    Command
  >
> {
  const { t } = text
  const { id, archived, paused } = run
  const saving = plannedTasks(run).length > 0 && { saveTemplate: saveTemplateCommand(text, run) }
  const cycling = !isErrand(run) && { cycle: cycleCommand(text, { run: id }) }
  if (hasEnded(run)) {
    const archive: Command = {
      id: `archive ${id}`,
      label: t(archived ? 'ui.run.unarchive' : 'ui.run.archive'),
      icon: archived ? ArchiveRestore : Archive,
      hint: archived ? undefined : t('ui.run.archiveHint'),
      perform: () => call('archiveRun', { run: id, archived: !archived }),
    }
    return { archive, ...cycling, ...saving }
  }
  const stop: Command = {
    id: `stop ${id}`,
    label: t('ui.run.stop'),
    icon: CircleStop,
    hint: t('ui.run.stopHint'),
    perform: () => call('stopRun', { run: id }),
  }
  const discard: Command = {
    id: `discard ${id}`,
    label: t('ui.run.discard'),
    icon: Trash2,
    confirmation: confirmDiscard(text, run),
    perform: () => call('discardRun', { run: id }),
  }
  const isUnderWay = run.phase === 'active' && runState(run) !== 'ready'
  const canStop = isUnderWay && (!paused || run.tasks.some(({ state }) => state === 'running'))
  return {
    ...((isUnderWay || paused) && { pause: pauseCommand(text, id, !paused) }),
    ...(canStop && { stop }),
    ...(run.phase === 'active' && laneCommands(text, id)),
    ...(run.phase === 'active' && !run.delivering && { update: updateCommand(text, run) }),
    ...cycling,
    ...saving,
    discard,
  }
}
