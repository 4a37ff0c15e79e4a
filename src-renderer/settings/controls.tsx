// One control for each kind of setting.
import type { ReactNode } from 'react'
import type { Route } from '#shared/dsh.ts'
import type { SettingMeta } from '#shared/settings.ts'
import { ModelOptions, routeKey } from '../components/model-options.tsx'
import { Segmented } from '../components/segmented.tsx'
import { useSnapshot } from '../state/snapshot.ts'
import { formatCount, joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import type { Choice, ControlProps } from './fields.ts'
import { PricesControl } from './prices-control.tsx'
import { SavingInput } from './saving-input.tsx'

/** From here on, zeros are hard to count. */
const MANY_DIGITS = 100_000

export const CONTROLS: Record<SettingMeta['control'], (props: ControlProps) => ReactNode> = {
  text: TextControl,
  number: NumberControl,
  choice: ChoiceControl,
  switch: SwitchControl,
  route: RouteControl,
  amount: NumberControl,
  prices: PricesControl,
}

function TextControl({ label, value, isRefused, onSave }: ControlProps): ReactNode {
  return (
    <SavingInput
      aria-label={label}
      saved={value as string}
      isRefused={isRefused}
      onSave={onSave}
      className="field w-full"
    />
  )
}

function NumberControl({ field, label, value, isRefused, onSave }: ControlProps): ReactNode {
  const number = value as number
  return (
    <>
      {number >= MANY_DIGITS && <span className="self-center text-small text-muted">{formatCount(number)}</span>}
      <SavingInput
        type="number"
        min={field.minimum}
        max={field.maximum}
        step={field.control === 'amount' ? 'any' : 1}
        aria-label={label}
        saved={number.toString()}
        isRefused={isRefused}
        onSave={(typed) => onSave(Number(typed))}
        className="field w-32 tabular-nums"
      />
    </>
  )
}

function ChoiceControl({ field, label, value, onSave }: ControlProps): ReactNode {
  const { t } = useText()
  const options = field.choices.map((choice) => ({ value: choice, label: t(`settings.choice.${choice}`) }))
  return <Segmented label={label} value={value as Choice} options={options} onChange={onSave} />
}

function SwitchControl({ label, value, onSave }: ControlProps): ReactNode {
  const { t } = useText()
  const options = (['on', 'off'] as const).map((choice) => ({ value: choice, label: t(`settings.choice.${choice}`) }))
  return (
    <Segmented
      label={label}
      value={value ? 'on' : 'off'}
      options={options}
      onChange={(next) => onSave(next === 'on')}
    />
  )
}

function RouteControl({ label, value, onSave }: ControlProps): ReactNode {
  const { t } = useText()
  const route = value as Partial<Route>
  const catalogue = useSnapshot(({ dsh }) => dsh.catalogue)
  const models = catalogue?.models ?? []
  const key = routeKey(route)
  const inEffect = models.find((model) => routeKey(model) === (key || routeKey(catalogue?.default ?? {})))
  // What is saved stays on offer while DSH is away, or no longer lists it.
  const efforts = [...new Set([...(inEffect?.efforts ?? []), ...(route.effort ? [route.effort] : [])])]

  const chooseModel = (chosen: string): void => {
    const model = models.find((other) => routeKey(other) === chosen)
    const effort = model?.efforts.find((other) => other === route.effort)
    onSave({ provider: model?.provider, model: model?.model, effort })
  }
  return (
    <>
      <select
        aria-label={label}
        value={key}
        onChange={(event) => chooseModel(event.target.value)}
        className="field min-w-0 grow"
      >
        <option value="">{joinFacts(t('settings.route.default'), catalogue?.default.model)}</option>
        {key !== '' && !inEffect && <option value={key}>{key}</option>}
        <ModelOptions models={models} />
      </select>
      {efforts.length > 0 && (
        <select
          aria-label={t('settings.route.effort')}
          value={route.effort ?? ''}
          onChange={(event) => onSave({ ...route, effort: event.target.value || undefined })}
          className="field w-24 shrink-0"
        >
          <option value="">{t('settings.route.defaultEffort')}</option>
          {efforts.map((effort) => (
            <option key={effort}>{effort}</option>
          ))}
        </select>
      )}
    </>
  )
}
