// Asking the captain to change the plan of a run that is under way.
import { MessageSquarePlus } from 'lucide-react'
import { create } from 'zustand'
import type { Translator } from '#shared/i18n/translate.ts'
import type { Run } from '#shared/run/run.ts'
import type { Command } from '../state/commands.ts'

/** The run on whose screen the dialog is open. */
export const useAsking = create<{ run?: string }>(() => ({}))

export function canAsk({ phase, delivering }: Run): boolean {
  return phase === 'active' && !delivering
}

export function askCommand({ t }: Translator, run: Run): Command | undefined {
  if (!canAsk(run)) return undefined
  return {
    id: `ask ${run.id}`,
    label: t('captain.ask.command'),
    icon: MessageSquarePlus,
    perform: () => useAsking.setState({ run: run.id }),
  }
}
