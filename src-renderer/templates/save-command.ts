import { BookmarkPlus } from 'lucide-react'
import type { Translator } from '#shared/i18n/translate.ts'
import type { Run } from '#shared/run/run.ts'
import { editDraft } from '../new-run/draft.ts'
import type { Command } from '../state/commands.ts'
import { navigate } from '../state/navigation.ts'

export function saveTemplateCommand({ t }: Translator, { id, workspace }: Run): Command {
  return {
    id: `save template ${id}`,
    label: t('templates.save.command'),
    icon: BookmarkPlus,
    hint: t('templates.save.hint'),
    perform() {
      editDraft({ source: 'run', run: id, repository: workspace })
      navigate({ screen: 'new' })
    },
  }
}
