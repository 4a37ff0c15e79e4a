import type { ReactNode } from 'react'
import type { Route } from '#shared/dsh.ts'
import { ModelOptions, routeKey } from '../components/model-options.tsx'
import { useSnapshot } from '../state/snapshot.ts'
import { useText } from '../text/use-text.ts'

interface RoutePickerProps {
  route: Partial<Route>
  labels: { model: string; effort: string }
  /** The words for choosing no model, and the efforts on offer then. Without it, a model must be chosen. */
  blank?: { label: string; efforts: string[] }
  onPick: (route: Partial<Route>) => void
}

/** A model and an effort from DSH's catalogue. What is saved stays on offer while DSH is away, or no longer lists it. */
export function RoutePicker({ route, labels, blank, onPick }: RoutePickerProps): ReactNode {
  const { t } = useText()
  const models = useSnapshot(({ dsh }) => dsh.catalogue)?.models ?? []
  // An imported rule may name a model without its provider.
  const [listed, rival] = models.filter(
    ({ provider, model }) => model === route.model && provider === (route.provider ?? provider),
  )
  const key = routeKey(listed && !rival ? listed : route)
  const efforts = [...new Set([...(listed?.efforts ?? blank?.efforts ?? []), ...(route.effort ? [route.effort] : [])])]

  const chooseModel = (chosen: string): void => {
    const model = models.find((other) => routeKey(other) === chosen)
    const effort = (model ?? blank)?.efforts.find((other) => other === route.effort)
    onPick({ provider: model?.provider, model: model?.model, effort })
  }
  return (
    <>
      <select
        aria-label={labels.model}
        value={key}
        onChange={(event) => chooseModel(event.target.value)}
        className="field min-w-32 flex-1 truncate"
      >
        {blank && <option value="">{blank.label}</option>}
        {key !== '' && (!listed || rival) && <option value={key}>{key}</option>}
        <ModelOptions models={models} />
      </select>
      <select
        aria-label={labels.effort}
        title={t('settings.route.effort')}
        value={route.effort ?? ''}
        disabled={efforts.length === 0}
        onChange={(event) => onPick({ ...route, effort: event.target.value || undefined })}
        className="field w-24 shrink-0"
      >
        <option value="">{t('settings.route.defaultEffort')}</option>
        {efforts.map((effort) => (
          <option key={effort}>{effort}</option>
        ))}
      </select>
    </>
  )
}
