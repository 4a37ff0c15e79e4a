// One control for each kind of setting.
import type { ReactNode } from 'react'
import type { Route } from '#shared/dsh.ts'
import { NO_CATALOGUE } from '#shared/models/advice.ts'
import { listingOf } from '#shared/plan/route.ts'
import type { SettingMeta } from '#shared/settings.ts'
import { Segmented } from '../components/segmented.tsx'
import { ComplexityControl } from '../models/complexity-control.tsx'
import { RoutePicker } from '../models/route-picker.tsx'
import { RulesControl } from '../models/rules-control.tsx'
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
  rules: RulesControl,
  complexity: ComplexityControl,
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
  const catalogue = useSnapshot(({ dsh }) => dsh.catalogue ?? NO_CATALOGUE)
  const blank = {
    label: joinFacts(t('settings.route.default'), catalogue.default.model),
    efforts: listingOf(catalogue.default, catalogue)?.efforts ?? [],
  }
  const labels = { model: label, effort: t('settings.route.effort') }
  return <RoutePicker route={value as Partial<Route>} labels={labels} blank={blank} onPick={onSave} />
}
