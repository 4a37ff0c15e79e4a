// The ways from a run into the editor.
import { CopyPlus, Pencil } from 'lucide-react'
import type { Translator } from '#shared/i18n/translate.ts'
import { captainsWork, plannedTasks } from '#shared/run/captain.ts'
import type { Run } from '#shared/run/run.ts'
import { hasEnded } from '../run/standing.ts'
import type { Command } from '../state/commands.ts'
import { editNewPlan, editRun, planForAnotherRun } from './drafts.ts'

export function planCommands({ t }: Translator, run: Run): Partial<Record<'edit' | 'reuse', Command>> {
  const reuse: Command = {
    id: `reuse ${run.id}`,
    label: t('editor.reuse'),
    icon: CopyPlus,
    perform: () => editNewPlan(run.workspace, { plan: planForAnotherRun(run) }),
  }
  const reusable = plannedTasks(run).length > 0 && { reuse }
  if (hasEnded(run) || (run.phase === 'staged' && captainsWork(run))) return { ...reusable }
  const edit: Command = {
    id: `edit ${run.id}`,
    label: t('editor.edit'),
    icon: Pencil,
    shortcut: 'editPlan',
    perform: () => editRun(run.id),
  }
  return { edit, ...reusable }
}
