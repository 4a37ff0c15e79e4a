import { Route } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ApiOutput, Change } from '#shared/api/api.ts'
import { EmptyState, Section } from '../../components/layout.tsx'
import { call } from '../../engine/connection.ts'
import { describeRoute } from '../../models/route-text.ts'
import { hrefOf } from '../../state/location.ts'
import { useSnapshot } from '../../state/snapshot.ts'
import { useReread } from '../../state/use-reread.ts'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { Figures, hasEvent, PlaceLink, Rows, Unread, When } from './parts.tsx'

const read = (): Promise<ApiOutput<'getRouting'>> => call('getRouting', {})
const concerns = (change: Change): boolean => hasEvent(change, 'attempt.seated')

export function Routing(): ReactNode {
  const text = useText()
  const { t, say } = text
  const { useModelRules, modelRules, complexityRoutes, defaultRoute } = useSnapshot(({ settings }) => settings)
  const { value, refusal } = useReread(read, concerns)
  if (!value) return <Unread refusal={refusal} />
  const rules = modelRules.filter(({ enabled }) => useModelRules && enabled)
  const order = [
    ...rules.map((route) => ({ when: <code>{route.match}</code>, route })),
    ...complexityRoutes.map((route) => ({ when: t('deepDive.routing.upTo', { tier: route.upTo }), route })),
    { when: t('deepDive.routing.otherwise'), route: defaultRoute },
  ]
  return (
    <>
      <Figures
        figures={[
          [t('deepDive.routing.rules'), rules.length],
          [t('deepDive.routing.routes'), complexityRoutes.length],
          [t('deepDive.routing.decisions'), value.total],
        ]}
      />
      <Section title={t('deepDive.routing.order')}>
        <ol className="divide-y">
          {order.map(({ when, route }, index) => (
            <li key={index} className="flex items-baseline justify-between gap-4 py-1.5">
              <span className="min-w-0">{when}</span>
              <span className="text-muted">{describeRoute(text, route)}</span>
            </li>
          ))}
        </ol>
        <a href={hrefOf({ screen: 'settings', section: 'models' })} className="link text-small">
          {t('deepDive.routing.edit')}
        </a>
      </Section>
      {value.total === 0 ? (
        <EmptyState icon={Route} title={t('deepDive.routing.empty')} hint={t('deepDive.routing.emptyHint')} />
      ) : (
        <Section title={t('deepDive.latest', { count: value.recent.length })}>
          <Rows items={value.recent} keyOf={({ run, task, at }) => `${run} ${task} ${at}`}>
            {(sitting) => (
              <>
                <p className="flex items-baseline gap-3">
                  <PlaceLink place={sitting} />
                  <span className="truncate text-muted">
                    {joinFacts(sitting.member, describeRoute(text, sitting.route))}
                  </span>
                  <When at={sitting.at} />
                </p>
                {sitting.reasons.map((reason, index) => (
                  <p key={index} className="text-small text-muted">
                    {say(reason)}
                  </p>
                ))}
              </>
            )}
          </Rows>
        </Section>
      )}
    </>
  )
}
