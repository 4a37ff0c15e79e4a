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

interface FindingItemProps {
  finding: Finding
  /** Without the fix that was asked for. */
  isBrief?: boolean
  /** What became of it. */
  children?: ReactNode
}

export function FindingItem({ finding, isBrief, children }: FindingItemProps): ReactNode {
  const { t } = useText()
  const { id, severity, problem, requiredFix, file, line } = finding
  const isGrave = severity === 'high' || severity === 'blocker'
  return (
    <li className={clsx('border-l-2 pl-2.5', isGrave && !isBrief ? 'border-bad' : 'border-edge')}>
      <p className="flex flex-wrap items-center gap-x-2 text-small text-muted">
        {id && <code className="min-w-0 font-semibold text-ink">{id}</code>}
        <span className={clsx('font-semibold', isGrave && !isBrief && 'text-bad')}>
          {t(`ui.review.severity.${severity}`)}
        </span>
        {file && <code className="min-w-0">{line === undefined ? file : `${file}:${line}`}</code>}
        {children}
      </p>
      <p className="whitespace-pre-wrap">{problem}</p>
      {!isBrief && <p className="whitespace-pre-wrap text-muted">{t('ui.review.fix', { fix: requiredFix })}</p>}
    </li>
  )
}
