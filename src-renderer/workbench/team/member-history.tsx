import { type ReactNode, useMemo, useState } from 'react'
import type { HistoryEntry, MemberHistory as History } from '#shared/api/teams.ts'
import { Button } from '../../components/button.tsx'
import { Problems } from '../../components/problems.tsx'
import { StatusIcon } from '../../components/status-icon.tsx'
import { call } from '../../engine/connection.ts'
import { TASK_STATUS } from '../../run/standing.ts'
import { hrefOf } from '../../state/location.ts'
import { type Query, useReplica } from '../../state/use-replica.ts'
import { formatCount, formatMoment, joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'

const PAGE = 50
const TELLING_EVENTS: ReadonlySet<string> = new Set(['task.moved', 'task.added', 'run.ended'])

export function MemberHistory({ member }: { member: string }): ReactNode {
  const { t } = useText()
  const [limit, setLimit] = useState(PAGE)
  const query = useMemo(
    (): Query<History> => ({
      read: () => call('getMemberHistory', { member, limit }),
      apply: (held, change) =>
        change.type === 'run' && change.events.some(({ type }) => TELLING_EVENTS.has(type)) ? 'stale' : held,
    }),
    [member, limit],
  )
  const { value: history, refusal } = useReplica(query)
  return (
    <section aria-label={t('teams.history.title')} className="space-y-3 border-t pt-5">
      <h3 className="font-semibold">{t('teams.history.title')}</h3>
      <Problems refusal={refusal} />
      {history?.tasks === 0 && <p className="text-muted">{t('teams.history.none')}</p>}
      {history && history.tasks > 0 && (
        <>
          <Totals {...history} />
          <ul className="divide-y">
            {history.entries.map((entry) => (
              <Entry key={`${entry.run} ${entry.task}`} {...entry} />
            ))}
          </ul>
          {history.entries.length < history.tasks && (
            <Button onClick={() => setLimit(limit + PAGE)}>{t('teams.history.more')}</Button>
          )}
        </>
      )}
    </section>
  )
}

function Totals({ runs, tasks, tokens, firstPass }: History): ReactNode {
  const { t } = useText()
  const percent = Math.round((100 * firstPass.passed) / firstPass.of)
  const figures = [
    ['runs', runs],
    ['tasks', tasks],
    ['tokens', formatCount(tokens)],
    ['firstPass', firstPass.of > 0 ? t('teams.history.rate', { ...firstPass, percent }) : '–'],
  ] as const
  return (
    <dl className="flex flex-wrap gap-x-10 gap-y-2">
      {figures.map(([name, figure]) => (
        <div key={name}>
          <dt className="text-small text-muted">{t(`teams.history.${name}`)}</dt>
          <dd className="text-title font-semibold tabular-nums">{figure}</dd>
        </div>
      ))}
    </dl>
  )
}

function Entry({ run, goal, task, title, state, at, tokens, passedFirstTime }: HistoryEntry): ReactNode {
  const text = useText()
  const { t } = text
  return (
    <li>
      <a
        href={hrefOf({ screen: 'run', run, panel: { kind: 'task', task } })}
        className="-mx-2 flex gap-2 rounded-md px-2 py-1.5 hover:bg-shade"
      >
        <StatusIcon status={TASK_STATUS[state]} label={t(`taskState.${state}`)} className="mt-0.75" />
        <span className="min-w-0 grow">
          <span className="block truncate">{title}</span>
          {goal !== title && <span className="block truncate text-small text-muted">{goal}</span>}
        </span>
        <span className="shrink-0 pt-0.5 text-small text-muted tabular-nums">
          {joinFacts(
            passedFirstTime === false && t('teams.history.reworked'),
            t('teams.history.spent', { tokens: formatCount(tokens) }),
            formatMoment(text, at),
          )}
        </span>
      </a>
    </li>
  )
}
