// Where a command asks before it acts, and says what went wrong after.
import { Info, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button, IconButton } from '../components/button.tsx'
import { ConfirmDialog } from '../components/confirm.tsx'
import { ProblemToast } from '../components/problems.tsx'
import { useFeedback } from '../state/commands.ts'
import { useText } from '../text/use-text.ts'
import { openRaised, useRaised } from './raising.ts'

export function Feedback(): ReactNode {
  const { t } = useText()
  const { asking, refusal, notice } = useFeedback()
  const raised = useRaised(({ run }) => run)
  return (
    <>
      {asking && <ConfirmDialog {...asking} onClose={() => useFeedback.setState({ asking: undefined })} />}
      <ProblemToast refusal={refusal} onDismiss={() => useFeedback.setState({ refusal: undefined })} />
      {raised ? (
        <Notice text={t('teamCommand.raised')} onDismiss={() => useRaised.setState({ run: undefined })}>
          <Button onClick={() => openRaised(raised)}>{t('teamCommand.open')}</Button>
        </Notice>
      ) : (
        notice && (
          <Notice text={t(notice.key, notice.params)} onDismiss={() => useFeedback.setState({ notice: undefined })} />
        )
      )}
    </>
  )
}

function Notice({
  text,
  onDismiss,
  children,
}: {
  text: string
  onDismiss: () => void
  children?: ReactNode
}): ReactNode {
  const { t } = useText()
  return (
    <output className="floating fixed right-4 bottom-10 ml-4 flex max-w-xl items-center gap-2 py-1 pr-1 pl-3">
      <Info aria-hidden className="text-muted" />
      <span className="min-w-0 py-1 whitespace-pre-line wrap-anywhere">{text}</span>
      {children}
      <IconButton icon={X} label={t('ui.common.dismiss')} onClick={onDismiss} />
    </output>
  )
}
