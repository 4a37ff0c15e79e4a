import { Check, Copy, Download } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import { planToJson, planToYaml } from '#shared/plan/export.ts'
import { planJsonSchema } from '#shared/plan/json-schema.ts'
import { planToMermaid } from '#shared/plan/mermaid.ts'
import { Button } from '../../components/button.tsx'
import { Modal } from '../../components/modal.tsx'
import { Output } from '../../components/output.tsx'
import { Problems } from '../../components/problems.tsx'
import { Segmented } from '../../components/segmented.tsx'
import { useAction } from '../../state/use-action.ts'
import { download } from '../../text/download.ts'
import { useText } from '../../text/use-text.ts'
import { planForAnotherRun } from '../drafts.ts'
import { asDrawn } from '../state/places.ts'
import { closeDialog, editor } from '../state/store.ts'

const FORMATS = {
  YAML: { file: 'plan.yaml', write: planToYaml },
  JSON: { file: 'plan.json', write: planToJson },
  Mermaid: { file: 'plan.mmd', write: planToMermaid },
  'JSON Schema': { file: 'plan.schema.json', write: () => `${JSON.stringify(planJsonSchema(), undefined, 2)}\n` },
}
type Format = keyof typeof FORMATS
const OPTIONS = (Object.keys(FORMATS) as Format[]).map((value) => ({ value, label: value }))

export function ExportDialog(): ReactNode {
  const { t } = useText()
  const [format, setFormat] = useState<Format>('YAML')
  const [copied, setCopied] = useState<Format>()
  const { file, write } = FORMATS[format]
  const content = useMemo(() => {
    const { run } = editor()
    const plan = asDrawn(editor())
    // A file is for another run, and a chart is of this one.
    return write(run && write !== planToMermaid ? planForAnotherRun(run, plan) : plan)
  }, [write])
  const copy = useAction(() => navigator.clipboard.writeText(content).then(() => setCopied(format)))
  return (
    <Modal title={t('editor.export.title')} onClose={closeDialog}>
      <div>
        <Segmented label={t('editor.export.format')} value={format} options={OPTIONS} onChange={setFormat} />
      </div>
      <Output key={format} text={content} className="h-96 max-h-none! rounded-md border bg-shade" />
      <Problems refusal={copy.refusal} />
      <div className="flex justify-end gap-2">
        <Button icon={copied === format ? Check : Copy} onClick={copy.start}>
          {t(copied === format ? 'editor.export.copied' : 'editor.export.copy')}
        </Button>
        <Button look="primary" icon={Download} onClick={() => download(file, content)}>
          {t('editor.export.download', { file })}
        </Button>
      </div>
    </Modal>
  )
}
