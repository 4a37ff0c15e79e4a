// Where a command asks before it acts, and says what went wrong after.
import { Info, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from '../components/button.tsx'
import { ConfirmDialog } from '../components/confirm.tsx'
import { ProblemToast } from '../components/problems.tsx'
import { useFeedback } from '../state/commands.ts'
import { useText } from '../text/use-text.ts'

export function Feedback(): ReactNode {
  const { t } = useText()
  const { asking, refusal, notice } = useFeedback()
  return (
    <>
      {asking && <ConfirmDialog {...asking} onClose={() => useFeedback.setState({ asking: undefined })} />}
      <ProblemToast refusal={refusal} onDismiss={() => useFeedback.setState({ refusal: undefined })} />
      {notice && (
        <output className="floating fixed right-4 bottom-10 ml-4 flex max-w-xl items-center gap-2 py-1 pr-1 pl-3">
          <Info aria-hidden className="text-muted" />
          <span className="min-w-0 py-1 whitespace-pre-line wrap-anywhere">{t(notice.key, notice.params)}</span>
          <IconButton
            icon={X}
            label={t('ui.common.dismiss')}
            onClick={() => useFeedback.setState({ notice: undefined })}
          />
        </output>
      )}
    </>
  )
}
