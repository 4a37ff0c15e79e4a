import { Wrench } from 'lucide-react'
import { create } from 'zustand'
import type { Translator } from '#shared/i18n/translate.ts'
import type { Command } from '../state/commands.ts'
import { lastSegment } from '../text/format.ts'

/** The workspace whose set-up is open in the dialog. */
export const useSettingUp = create<{ workspace?: string }>(() => ({}))

export function setupCommand({ t }: Translator, workspace: string): Command {
  return {
    id: `set up ${workspace}`,
    label: t('ui.setup.open', { name: lastSegment(workspace) }),
    icon: Wrench,
    hint: t('ui.setup.openHint'),
    perform: () => useSettingUp.setState({ workspace }),
  }
}
