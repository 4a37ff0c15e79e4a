import type { ReactNode } from 'react'
import type { Run } from '#shared/run/run.ts'
import { Confirm } from '../components/confirm.tsx'
import { useText } from '../text/use-text.ts'

interface ConfirmDiscardProps {
  run: Run
  onConfirm: () => void
  children: ReactNode
}

export function ConfirmDiscard({ run, onConfirm, children }: ConfirmDiscardProps): ReactNode {
  const { t } = useText()
  const consequence = t(run.phase === 'staged' ? 'ui.discard.staged' : 'ui.discard.started', {
    base: run.base.branch,
    branch: run.branch,
  })
  return (
    <Confirm
      question={t('ui.discard.question')}
      consequence={consequence}
      answer={t('answer.discard')}
      onConfirm={() => onConfirm()}
    >
      {children}
    </Confirm>
  )
}
