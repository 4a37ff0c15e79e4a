import { Upload } from 'lucide-react'
import { type ChangeEvent, type ReactNode, useRef, useState } from 'react'
import type { ModelOutputs } from '#shared/api/models.ts'
import { configText } from '#shared/models/config-file.ts'
import { MODEL_LIMITS } from '#shared/models/schema.ts'
import { Button } from '../components/button.tsx'
import { Problems } from '../components/problems.tsx'
import { call } from '../engine/connection.ts'
import { useAction } from '../state/use-action.ts'
import { useText } from '../text/use-text.ts'

/** The button that imports a rule file, after `children`, and below them what came of it. */
export function RuleImport({ children }: { children: ReactNode }): ReactNode {
  const { t, say } = useText()
  const picker = useRef<HTMLInputElement>(null)
  const [result, setResult] = useState<ModelOutputs['importModelRules']>()
  const importing = useAction(async (file: File) => {
    setResult(undefined)
    const bytes = new Uint8Array(await file.slice(0, MODEL_LIMITS.fileBytes + 1).arrayBuffer())
    setResult(await call('importModelRules', { text: configText(bytes, file.name) }))
  })
  const importChosen = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    for (const file of target.files ?? []) importing.start(file)
    // So that the same file can be chosen again once it is mended.
    target.value = ''
  }
  return (
    <>
      <div className="flex flex-wrap gap-2">
        {children}
        <Button
          icon={Upload}
          busy={importing.busy}
          title={t('models.import.hint')}
          onClick={() => picker.current?.click()}
        >
          {t('models.import.button')}
        </Button>
        <input ref={picker} hidden type="file" accept=".json" onChange={importChosen} />
      </div>
      <Problems refusal={importing.refusal}>
        <p>{t('models.import.unchanged')}</p>
      </Problems>
      {result && (
        <output className="block text-small wrap-anywhere text-muted">
          {[t('models.import.done', { added: result.added, known: result.known }), ...result.notices.map(say)].join(
            ' ',
          )}
        </output>
      )}
    </>
  )
}
