// "What will this member be told?"
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react'
import type { BriefingPreview as Preview } from '#shared/api/library.ts'
import { PLAN_LIMITS } from '#shared/plan/plan.ts'
import { Disclosure } from '../../components/disclosure.tsx'
import { LineField } from '../../components/fields.tsx'
import { Section } from '../../components/layout.tsx'
import { Output } from '../../components/output.tsx'
import { Problems } from '../../components/problems.tsx'
import { call } from '../../engine/connection.ts'
import { hrefOf } from '../../state/location.ts'
import { type Query, useReplica } from '../../state/use-replica.ts'
import { formatBytes, joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'

interface BriefingPreviewProps {
  /** A lasting member's id. */
  member?: string
  workspace: string
  room?: string
}

export function BriefingPreview({ member, workspace, room }: BriefingPreviewProps): ReactNode {
  const { t } = useText()
  const [typed, setTyped] = useState('')
  const title = useDeferredValue(typed.trim() || t('library.preview.example'))
  const query = useMemo(
    (): Query<Preview> => ({
      read: () => call('previewBriefing', { member, workspace, room, title }),
      apply: (preview, { type }) => (type === 'record' ? 'stale' : preview),
    }),
    [member, workspace, room, title],
  )
  const { value: preview, refusal } = useReplica(query)
  return (
    <div className="space-y-4">
      <LineField
        label={t('library.preview.task')}
        value={typed}
        maxLength={PLAN_LIMITS.titleLength}
        placeholder={t('library.preview.example')}
        onText={setTyped}
      />
      <Problems refusal={refusal} />
      {preview && (
        <>
          <p>{t('library.preview.size', { size: formatBytes(preview.bytes) })}</p>
          <Budgets parts={preview.parts} />
          {preview.leftOutInAll > 0 && <LeftOut {...preview} />}
          {(['instructions', 'briefing', 'introduction'] as const).map((part) => (
            <Section key={part} title={t(`library.preview.${part}`)}>
              <Output text={preview[part]} className="max-h-96! rounded-lg border bg-shade whitespace-pre-wrap" />
            </Section>
          ))}
          <Section title={t('library.preview.tools')}>
            <code className="block">{preview.tools.join(', ')}</code>
          </Section>
        </>
      )}
    </div>
  )
}

function Budgets({ parts }: Pick<Preview, 'parts'>): ReactNode {
  const { t, language } = useText()
  return (
    <dl className="grid grid-cols-2 gap-2 xl:grid-cols-4">
      {parts.map(({ part, told, leftOut, used, budget }) => (
        <div key={part} className="rounded-lg border px-2.5 py-2">
          <dt className="font-medium">{t(`library.preview.part.${part}`)}</dt>
          <dd className="text-small">
            {joinFacts(
              t('library.preview.told', { count: told }),
              leftOut > 0 && t('library.preview.unfit', { count: leftOut }),
            )}
            <div className="my-1.5 h-1 rounded-full bg-hover">
              <div className="h-full rounded-full bg-muted" style={{ width: `${(100 * used) / budget}%` }} />
            </div>
            <span className="text-muted">
              {t('library.preview.used', {
                used: used.toLocaleString(language),
                budget: budget.toLocaleString(language),
              })}
            </span>
          </dd>
        </div>
      ))}
    </dl>
  )
}

function LeftOut({ leftOut, leftOutInAll }: Preview): ReactNode {
  const { t } = useText()
  const more = leftOutInAll - leftOut.length
  return (
    <Disclosure
      startsOpen={leftOutInAll <= 10}
      summary={<span className="font-medium">{t('library.preview.leftOut', { count: leftOutInAll })}</span>}
    >
      <ul className="max-h-56 space-y-1 overflow-y-auto">
        {leftOut.map(({ id, type, title, why }) => (
          <li key={id} className="flex flex-wrap items-baseline justify-between gap-x-4">
            <a href={hrefOf({ screen: 'library', path: [id] })} className="link min-w-0 truncate">
              {title}
            </a>
            <span className="text-small text-muted">
              {joinFacts(t(`library.type.${type}`), t(`library.preview.why.${why}`))}
            </span>
          </li>
        ))}
        {more > 0 && <li className="text-muted">{t('library.preview.more', { count: more })}</li>}
      </ul>
    </Disclosure>
  )
}
