import { Users } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Change } from '#shared/api/api.ts'
import type { Lifecycle, RegistryRow } from '#shared/workbench/deep-dive.ts'
import { Disclosure } from '../../components/disclosure.tsx'
import { EmptyState } from '../../components/layout.tsx'
import { type Status, StatusIcon } from '../../components/status-icon.tsx'
import { call } from '../../engine/connection.ts'
import { describeRoute } from '../../models/route-text.ts'
import { hrefOf } from '../../state/location.ts'
import { useReread } from '../../state/use-reread.ts'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { Figures, hasEvent, PlaceLink, Rows, Unread, When } from './parts.tsx'

const STATUS: Record<Lifecycle, Status> = { working: 'active', waiting: 'paused', idle: 'idle', retired: 'dropped' }

const read = (): Promise<RegistryRow[]> => call('getRegistry', {})
const concerns = (change: Change): boolean =>
  (change.type === 'record' && change.kind === 'member') ||
  hasEvent(change, 'run.staged', 'run.paused', 'run.ended', 'plan.revised', 'task.moved', 'attempt.seated')

export function Registry(): ReactNode {
  const { t } = useText()
  const { value: rows, refusal } = useReread(read, concerns)
  if (!rows) return <Unread refusal={refusal} />
  const figures = (Object.keys(STATUS) as Lifecycle[]).map((state): [string, number] => [
    t(`deepDive.registry.${state}`),
    rows.filter(({ lifecycle }) => lifecycle === state).length,
  ])
  return (
    <>
      <Figures
        figures={[
          [t('deepDive.registry.lasting'), rows.filter(({ onlyIn }) => onlyIn === undefined).length],
          ...figures,
        ]}
      />
      {rows.length === 0 && (
        <EmptyState icon={Users} title={t('deepDive.registry.empty')} hint={t('deepDive.registry.emptyHint')} />
      )}
      <Rows items={rows} keyOf={({ key }) => key}>
        {(row) => <Member row={row} />}
      </Rows>
    </>
  )
}

function Member({ row: { name, role, onlyIn, lifecycle, sittings, recent } }: { row: RegistryRow }): ReactNode {
  const text = useText()
  const { t } = text
  const summary = (
    <>
      <StatusIcon status={STATUS[lifecycle]} />
      <span className="max-w-1/2 shrink-0 truncate font-medium">{name}</span>
      <span className="min-w-0 grow truncate text-muted">
        {joinFacts(role, onlyIn && t('deepDive.registry.onlyIn', { goal: onlyIn }))}
      </span>
      <span className="shrink-0 text-small text-muted">
        {joinFacts(t(`deepDive.registry.${lifecycle}`), t('deepDive.registry.tasks', { count: sittings }))}
      </span>
    </>
  )
  return (
    <Disclosure summary={summary}>
      <div className="space-y-1 pl-5">
        {sittings === 0 && <p className="text-muted">{t('deepDive.registry.noSession')}</p>}
        {recent.map((sitting, index) => (
          <p key={index} className="flex items-baseline gap-3">
            <PlaceLink place={sitting} />
            <span className="shrink-0 text-small text-muted">{describeRoute(text, sitting.route)}</span>
            <When at={sitting.at} />
            <a
              href={hrefOf({ screen: 'sessions', session: sitting.session })}
              title={sitting.session}
              className="link shrink-0 text-small"
            >
              {t('deepDive.registry.session')}
            </a>
          </p>
        ))}
        {sittings > recent.length && (
          <p className="text-small text-muted">{t('deepDive.latest', { count: recent.length })}</p>
        )}
      </div>
    </Disclosure>
  )
}
