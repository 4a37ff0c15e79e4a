// What stands between the messages: notices from DSH, gates, and the tokens that were used.
import { clsx } from 'clsx'
import { FoldVertical, Info, UserRound } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ConversationMessage } from '#shared/conversation.ts'
import type { Translator } from '#shared/i18n/translate.ts'
import { type Gate, gateReason } from '#shared/run/gate.ts'
import type { Run } from '#shared/run/run.ts'
import { StatusIcon } from '../../components/status-icon.tsx'
import { formatCount, formatMoment, joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'

export function noticeText({ t }: Translator, { notice, text }: ConversationMessage): string {
  return notice ? t(`conversation.notice.${notice.cause}`, { detail: notice.detail ?? '' }) : text
}

export function NoticeMark({ message }: { message: ConversationMessage }): ReactNode {
  const text = useText()
  const cause = message.notice?.cause
  const Icon = cause === 'compaction' ? FoldVertical : Info
  return (
    <p
      className={clsx(
        'flex gap-1.5 text-small',
        cause === 'error' ? 'rounded-lg bg-bad-soft px-2.5 py-1.5' : 'text-muted',
        cause === 'compaction' && 'my-1 border-y border-dashed py-1.5',
      )}
    >
      {cause === 'error' ? <StatusIcon status="bad" className="mt-px" /> : <Icon aria-hidden className="mt-px" />}
      <span className="min-w-0 wrap-anywhere whitespace-pre-wrap">{noticeText(text, message)}</span>
    </p>
  )
}

/** A record only: an open gate is answered on its card. */
export function GateMark({ run, gate }: { run: Run; gate: Gate }): ReactNode {
  const text = useText()
  const { t, say } = text
  const { closed } = gate
  const outcome = closed?.answer
    ? t('conversation.gate.answered', { answer: t(`answer.${closed.answer}`) })
    : t(closed ? 'conversation.gate.overtaken' : 'conversation.gate.open')
  return (
    <div className={clsx('flex gap-1.5 rounded-lg border px-2.5 py-1.5 text-small', !closed && 'bg-needs-soft')}>
      {closed ? (
        <UserRound aria-hidden className="mt-px text-muted" />
      ) : (
        <StatusIcon status="needs" className="mt-px" />
      )}
      <div className="min-w-0 wrap-anywhere">
        <p className="font-semibold">{joinFacts(outcome, formatMoment(text, closed?.at ?? gate.openedAt))}</p>
        <p>{say(gateReason(run, gate))}</p>
        {closed?.note && <p className="mt-1 border-l-2 pl-2 whitespace-pre-wrap">{closed.note}</p>}
      </div>
    </div>
  )
}

/** What the model calls behind these messages used, if the log says. */
export function TokenMark({ messages }: { messages: ConversationMessage[] }): ReactNode {
  const { t } = useText()
  const used = messages.flatMap(({ tokens }) => tokens ?? [])
  if (used.length === 0) return null
  const sum = (part: 'input' | 'cached' | 'output'): number => used.reduce((all, one) => all + one[part], 0)
  const [input, cached, output] = [sum('input'), sum('cached'), sum('output')]
  return (
    <span
      title={t('conversation.tokenParts', { input, cached, output })}
      className="shrink-0 text-small whitespace-nowrap text-muted tabular-nums"
    >
      {t('conversation.tokens', { tokens: formatCount(input + cached + output) })}
    </span>
  )
}
