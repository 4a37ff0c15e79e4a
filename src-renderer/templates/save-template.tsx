import { type ReactNode, useState } from 'react'
import { Button } from '../components/button.tsx'
import { isComposing } from '../components/ime.ts'
import { Problems } from '../components/problems.tsx'
import { call } from '../engine/connection.ts'
import { chooseTemplate } from '../new-run/draft.ts'
import { notify } from '../state/commands.ts'
import { useAction } from '../state/use-action.ts'
import { useText } from '../text/use-text.ts'

/** Part of the New run form, which goes on with the saved template chosen. */
export function SaveTemplate({ run }: { run: string }): ReactNode {
  const { t } = useText()
  const [name, setName] = useState('')
  const saving = useAction(async (replace: boolean) => {
    const saved = await call('saveTemplate', { run, name, replace })
    notify('templates.saved', saved)
    chooseTemplate(saved.name)
  })
  const isTaken = saving.refusal?.problems.some(({ message }) => message.key === 'templates.taken')
  return (
    <div className="space-y-2 rounded-lg border bg-shade px-4 py-3">
      <p className="text-muted">{t('templates.save.hint')}</p>
      <div className="flex gap-2">
        <input
          aria-label={t('templates.save.name')}
          placeholder={t('templates.save.name')}
          value={name}
          spellCheck={false}
          onChange={({ target }) => {
            setName(target.value)
            // The offer to replace was for the other name.
            saving.dismiss()
          }}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || isComposing(event.nativeEvent)) return
            event.preventDefault()
            saving.start(false)
          }}
          className="field min-w-0 grow"
        />
        <Button disabled={name.trim() === ''} busy={saving.busy} onClick={() => saving.start(false)}>
          {t('templates.save.command')}
        </Button>
      </div>
      <Problems refusal={saving.refusal}>
        {isTaken && (
          <Button className="ml-5.5" onClick={() => saving.start(true)}>
            {t('templates.save.replace')}
          </Button>
        )}
      </Problems>
    </div>
  )
}
