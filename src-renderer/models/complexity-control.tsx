import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { NO_CATALOGUE, routeFlags } from '#shared/models/advice.ts'
import { routesForTier } from '#shared/models/complexity.ts'
import { type ComplexityRoute, MODEL_LIMITS, type Tier, TIERS } from '#shared/models/schema.ts'
import type { Settings } from '#shared/settings.ts'
import { Button } from '../components/button.tsx'
import { Problems } from '../components/problems.tsx'
import { Tick } from '../components/tick.tsx'
import { useSnapshot } from '../state/snapshot.ts'
import { useText } from '../text/use-text.ts'
import { OrderedList } from './ordered-list.tsx'
import { RoutePicker } from './route-picker.tsx'
import { describeRoute } from './route-text.ts'
import { useListSetting } from './use-list-setting.ts'

export function ComplexityControl({ label }: { label: string }): ReactNode {
  const { t } = useText()
  const { settings, save, refusal } = useListSetting('complexityRoutes')
  const catalogue = useSnapshot(({ dsh }) => dsh.catalogue ?? NO_CATALOGUE)
  const routes = settings.complexityRoutes
  const { models } = catalogue
  const next = models.find(({ model }) => routes.every((route) => route.model !== model)) ?? models[0]
  return (
    <div className="w-full space-y-2">
      <OrderedList
        label={label}
        items={routes}
        nameOf={(number) => t('models.routes.name', { number })}
        flags={routes.map((route) => routeFlags(route, settings, catalogue))}
        onChange={save}
      >
        {(route, name, update) => <RouteFields route={route} name={name} onChange={update} />}
      </OrderedList>
      <Problems refusal={refusal} />
      {next ? (
        <Button
          icon={Plus}
          disabled={routes.length >= MODEL_LIMITS.routes}
          onClick={() => save([...routes, { provider: next.provider, model: next.model, upTo: 'T3', paid: true }])}
        >
          {t('models.routes.add')}
        </Button>
      ) : (
        <p className="text-small text-muted">{t('settings.prices.noCatalogue')}</p>
      )}
      {routes.length > 0 && <TierSummary settings={settings} />}
    </div>
  )
}

interface RouteFieldsProps {
  route: ComplexityRoute
  name: string
  onChange: (changes: Partial<ComplexityRoute>) => void
}

function RouteFields({ route, name, onChange }: RouteFieldsProps): ReactNode {
  const { t } = useText()
  return (
    <div className="flex flex-wrap items-center gap-2">
      <RoutePicker
        route={route}
        labels={{ model: t('models.field.model', { name }), effort: t('models.field.effort', { name }) }}
        onPick={onChange}
      />
      <select
        aria-label={t('models.field.upTo', { name })}
        value={route.upTo}
        onChange={(event) => onChange({ upTo: event.target.value as Tier })}
        className="field"
      >
        {TIERS.map((tier) => (
          <option key={tier} value={tier}>
            {t('models.routes.upTo', { tier })}
          </option>
        ))}
      </select>
      <Tick checked={!route.paid} onTick={(isFree) => onChange({ paid: !isFree })}>
        <span className="sr-only">{name}: </span>
        {t('models.routes.free')}
      </Tick>
    </div>
  )
}

/** What the list comes to, tier by tier. */
function TierSummary({ settings }: { settings: Settings }): ReactNode {
  const text = useText()
  return (
    <dl className="grid grid-cols-4 gap-3 rounded-lg bg-shade px-3 py-2 text-small max-md:grid-cols-2">
      {TIERS.map((tier) => (
        <div key={tier}>
          <dt className="text-muted">{text.t(`models.tier.${tier}`)}</dt>
          <dd className="font-medium wrap-anywhere">{describeRoute(text, routesForTier(tier, settings)[0] ?? {})}</dd>
        </div>
      ))}
    </dl>
  )
}
