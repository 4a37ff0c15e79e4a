// What a hand-in says. Of a long one the run holds only a preview, and the whole is read when it is asked for.
import { FileText } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import type { HandIn } from '#shared/run/run.ts'
import { Button } from '../components/button.tsx'
import { LateMarkdown } from '../components/late-markdown.ts'
import { Modal } from '../components/modal.tsx'
import { Problems } from '../components/problems.tsx'
import { call } from '../engine/connection.ts'
import { useReplica } from '../state/use-replica.ts'
import { useText } from '../text/use-text.ts'

/** Parsing more than this as Markdown would freeze the window. */
const MOST_FORMATTED = 100_000

export function Result({ run, handIn: { id, submission, artifact } }: { run: string; handIn: HandIn }): ReactNode {
  const { t, language } = useText()
  const [isOpen, setOpen] = useState(false)
  if (!artifact) return <LateMarkdown text={submission.summary} />
  return (
    <div className="space-y-1.5">
      <div inert className="max-h-32 overflow-hidden mask-b-from-60%">
        <LateMarkdown text={submission.summary} />
      </div>
      <Button icon={FileText} onClick={() => setOpen(true)} className="text-small">
        {t('ui.handIn.readWhole', { length: artifact.length.toLocaleString(language) })}
      </Button>
      {isOpen && (
        <Modal title={t('ui.handIn.whole')} onClose={() => setOpen(false)}>
          <Artifact run={run} handIn={id} />
        </Modal>
      )}
    </div>
  )
}

function Artifact({ run, handIn }: { run: string; handIn: string }): ReactNode {
  const { t } = useText()
  const { value, refusal } = useReplica(
    useMemo(() => ({ read: async () => ({ text: await call('getArtifact', { run, handIn }) }) }), [run, handIn]),
  )
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
    <div tabIndex={0} className="min-h-0 overflow-y-auto outline-offset-4">
      <Problems refusal={refusal} />
      {!value && !refusal && <p className="text-muted">{t('ui.common.loading')}</p>}
      {value && <LongText text={value.text} />}
    </div>
  )
}

export function LongText({ text }: { text: string }): ReactNode {
  return text.length > MOST_FORMATTED ? <p className="whitespace-pre-wrap">{text}</p> : <LateMarkdown text={text} />
}
