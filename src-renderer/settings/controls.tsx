// One control for each kind of setting.
import { type ComponentProps, type ReactNode, useState } from 'react'
import type { Route } from '#shared/dsh.ts'
import type { SettingMeta, Settings } from '#shared/settings.ts'
import { isComposing } from '../components/ime.ts'
import { ModelOptions, routeKey } from '../components/model-options.tsx'
import { Segmented } from '../components/segmented.tsx'
import { useSnapshot } from '../state/snapshot.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import type { Choice, SettingField, SettingName } from './fields.ts'

interface ControlProps {
  field: SettingField
  label: string
  value: Settings[SettingName]
  isRefused: boolean
  onSave: (value: unknown) => void
}

export const CONTROLS: Record<SettingMeta['control'], (props: ControlProps) => ReactNode> = {
  text: TextControl,
  number: NumberControl,
  choice: ChoiceControl,
  route: RouteControl,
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
  return (
    <SavingInput
      type="number"
      min={field.minimum}
      max={field.maximum}
      aria-label={label}
      saved={(value as number).toString()}
      isRefused={isRefused}
      onSave={(typed) => onSave(Number(typed))}
      className="field w-24"
    />
  )
}

interface SavingInputProps extends ComponentProps<'input'> {
  saved: string
  isRefused: boolean
  onSave: (typed: string) => void
}

/** Saves on Enter and on leaving, since half a path or half a number is no setting. Escape puts back what is saved. */
function SavingInput({ saved, isRefused, onSave, ...props }: SavingInputProps): ReactNode {
  const [edit, setEdit] = useState<{ of: string; typed: string }>()
  if (edit && edit.of !== saved) setEdit(undefined)
  const typed = edit?.typed ?? saved
  const save = (): void => {
    if (typed !== saved || isRefused) onSave(typed)
  }
  return (
    <input
      {...props}
      value={typed}
      spellCheck={false}
      aria-invalid={isRefused}
      onChange={(event) => setEdit({ of: saved, typed: event.target.value })}
      onBlur={save}
      onKeyDown={({ key, nativeEvent }) => {
        if (isComposing(nativeEvent)) return
        if (key === 'Enter') save()
        if (key === 'Escape') setEdit(undefined)
      }}
    />
  )
}

function ChoiceControl({ field, label, value, onSave }: ControlProps): ReactNode {
  const { t } = useText()
  const options = field.choices.map((choice) => ({ value: choice, label: t(`ui.settings.choice.${choice}`) }))
  return <Segmented label={label} value={value as Choice} options={options} onChange={onSave} />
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
        <option value="">{joinFacts(t('ui.settings.route.default'), catalogue?.default.model)}</option>
        {key !== '' && !inEffect && <option value={key}>{key}</option>}
        <ModelOptions models={models} />
      </select>
      {efforts.length > 0 && (
        <select
          aria-label={t('ui.settings.route.effort')}
          value={route.effort ?? ''}
          onChange={(event) => onSave({ ...route, effort: event.target.value || undefined })}
          className="field w-24 shrink-0"
        >
          <option value="">{t('ui.settings.route.defaultEffort')}</option>
          {efforts.map((effort) => (
            <option key={effort}>{effort}</option>
          ))}
        </select>
      )}
    </>
  )
}
