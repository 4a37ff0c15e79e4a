// What a person can do to a cycle.
import { ArrowRight, Check, type LucideIcon, Trash2, Undo2 } from 'lucide-react'
import type { Translator } from '#shared/i18n/translate.ts'
import type { CyclePhase } from '#shared/workbench/cycles.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { call } from '../../engine/connection.ts'
import type { Command } from '../../state/commands.ts'
import { navigate } from '../../state/navigation.ts'
import { deleteRecord } from '../../state/records.ts'

export type StoredCycle = Stored<'cycle'>

const ICONS: Partial<Record<CyclePhase, LucideIcon>> = { act: Check, done: Check }

export function moveCommand({ t }: Translator, cycle: StoredCycle, to: CyclePhase, guidance?: string): Command {
  const { id, revision, phase } = cycle
  const fails = to === 'plan' || (to === 'do' && phase === 'check')
  return {
    id: `move ${id} ${to}`,
    label: t(fails ? 'cycles.move.fail' : `cycles.move.${to}`),
    icon: fails ? Undo2 : (ICONS[to] ?? ArrowRight),
    perform: () => call('moveCycle', { cycle: id, revision, to, guidance }),
  }
}

export function deleteCommand({ t }: Translator, cycle: StoredCycle): Command {
  const label = t('cycles.delete.label')
  return {
    id: `delete ${cycle.id}`,
    label,
    icon: Trash2,
    confirmation: { question: t('cycles.delete.question'), consequence: t('cycles.delete.consequence'), answer: label },
    async perform() {
      await deleteRecord('cycle', cycle)
      navigate({ screen: 'cycles' })
    },
  }
}
