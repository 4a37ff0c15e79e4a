import { RefreshCw } from 'lucide-react'
import type { Translator } from '#shared/i18n/translate.ts'
import type { Subject } from '#shared/workbench/cycle-rules.ts'
import { call } from '../../engine/connection.ts'
import type { Command } from '../../state/commands.ts'
import { navigate } from '../../state/navigation.ts'

export function cycleCommand({ t }: Translator, subject: Subject): Command {
  return {
    id: `cycle ${subject.card ?? subject.run}`,
    label: t('cycles.start.command'),
    icon: RefreshCw,
    hint: t('cycles.start.hint'),
    async perform() {
      const { id } = await call('startCycle', subject)
      navigate({ screen: 'cycles', path: [id] })
    },
  }
}
