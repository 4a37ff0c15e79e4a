import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import type { Finding, Submission } from '#shared/run/submission.ts'
import { StatusIcon } from '../components/status-icon.tsx'
import { useText } from '../text/use-text.ts'

/** A reviewer's verdict and findings. Nothing for a hand-in that has neither. */
export function Review({ submission: { verdict, findings = [] } }: { submission: Submission }): ReactNode {
  const { t } = useText()
  if (!verdict && findings.length === 0) return null
  return (
    <div className="space-y-1.5">
      {verdict && (
        <p className="flex items-center gap-1.5 font-medium">
          <StatusIcon status={verdict === 'pass' ? 'good' : 'bad'} />
          {t(`ui.review.verdict.${verdict}`)}
        </p>
      )}
      <ul className="space-y-2 empty:hidden">
        {findings.map((finding, index) => (
          <FindingItem key={index} finding={finding} />
        ))}
      </ul>
    </div>
  )
}

function FindingItem({ finding: { severity, problem, requiredFix, file, line } }: { finding: Finding }): ReactNode {
  const { t } = useText()
  const isGrave = severity === 'high' || severity === 'blocker'
  return (
    <li className={clsx('border-l-2 pl-2.5', isGrave ? 'border-bad' : 'border-edge')}>
      <p className="text-small text-muted">
        <span className={clsx('mr-2 font-semibold', isGrave && 'text-bad')}>{t(`ui.review.severity.${severity}`)}</span>
        {file && <code>{line === undefined ? file : `${file}:${line}`}</code>}
      </p>
      <p className="whitespace-pre-wrap">{problem}</p>
      <p className="whitespace-pre-wrap text-muted">{t('ui.review.fix', { fix: requiredFix })}</p>
    </li>
  )
}
