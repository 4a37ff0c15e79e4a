import { Download, Upload } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { message } from '#shared/i18n/message.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import { DIVE_LIMITS, type Imported, requireWithinLimit } from '#shared/workbench/deep-dive.ts'
import { describeImport } from '#shared/workbench/upkeep-text.ts'
import { Button } from '../../components/button.tsx'
import { Form } from '../../components/form.tsx'
import { Section } from '../../components/layout.tsx'
import { Problems } from '../../components/problems.tsx'
import { call } from '../../engine/connection.ts'
import { useAction } from '../../state/use-action.ts'
import { formatBytes, joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { Outcome } from './parts.tsx'

async function importFile(file: File): Promise<Imported> {
  requireWithinLimit(file.size, file.name)
  for (let offset = 0; offset <= file.size; offset += DIVE_LIMITS.uploadChunkBytes) {
    const part = await file
      .slice(offset, offset + DIVE_LIMITS.uploadChunkBytes)
      .arrayBuffer()
      .catch((error: unknown) => {
        throw new Refusal('input', message('transfer.cannotRead', { file: file.name, detail: errorText(error) }))
      })
    await call('uploadExport', { offset, base64: new Uint8Array(part).toBase64() })
  }
  return call('importData', { uploaded: file.name })
}

export function Transfer(): ReactNode {
  const text = useText()
  const { t } = text
  const [folder, setFolder] = useState('~/')
  const [lines, setLines] = useState<string[]>([])
  const chooser = useRef<HTMLInputElement>(null)
  const exporting = useAction(async () => {
    const { file, bytes } = await call('exportData', { to: `${folder.trim() || '~'}/` })
    setLines([joinFacts(t('transfer.exported', { file }), formatBytes(bytes))])
  })
  const importing = useAction(async (file: File) => setLines(describeImport(text, await importFile(file))))
  const begin = (start: () => void): void => {
    if (exporting.busy || importing.busy) return
    setLines([])
    exporting.dismiss()
    importing.dismiss()
    start()
  }
  return (
    <Section title={t('deepDive.storage.transfer')}>
      <p className="text-small text-muted">{t('deepDive.storage.transferHint')}</p>
      <Form onSubmit={() => begin(exporting.start)} className="flex flex-wrap items-center gap-2">
        <label className="flex min-w-0 grow items-center gap-2">
          <span className="shrink-0">{t('deepDive.storage.exportTo')}</span>
          <input
            value={folder}
            spellCheck={false}
            onChange={({ target }) => setFolder(target.value)}
            className="field min-w-0 grow"
          />
        </label>
        <Button type="submit" icon={Download} busy={exporting.busy}>
          {t('deepDive.storage.export')}
        </Button>
      </Form>
      <Button icon={Upload} busy={importing.busy} onClick={() => chooser.current?.click()}>
        {t('deepDive.storage.import')}
      </Button>
      <input
        hidden
        ref={chooser}
        type="file"
        onChange={({ target }) => {
          const [file] = target.files ?? []
          if (file) begin(() => importing.start(file))
          // So that the same file can be chosen again.
          target.value = ''
        }}
      />
      <Problems refusal={exporting.refusal ?? importing.refusal} />
      <Outcome lines={lines} />
    </Section>
  )
}
