import type { ReactNode } from 'react'
import { useShallow } from 'zustand/react/shallow'
import type { Catalogue, CatalogueModel, Route } from '#shared/dsh.ts'
import { withValues } from '#shared/plan/edits.ts'
import { byName, nameOf } from '#shared/plan/fields.ts'
import { TASK_KINDS } from '#shared/plan/plan.ts'
import { resolveRoute } from '#shared/plan/route.ts'
import { ModelOptions, routeKey } from '../../components/model-options.tsx'
import { useSnapshot } from '../../state/snapshot.ts'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { setField } from '../state/commands.ts'
import { edit } from '../state/history.ts'
import { editor, useEditor } from '../state/store.ts'
import type { ControlProps } from './control.ts'

interface ChoiceProps extends ControlProps {
  choices: readonly string[]
  /** The words for choosing nothing. */
  none: string
}

/** A value that is not on offer stays in the list, so that a fault about it makes sense. */
function Choice({ site, value = '', attributes, choices, none }: ChoiceProps): ReactNode {
  return (
    <select
      {...attributes}
      value={value as string}
      onChange={({ target }) => setField(site, target.value || undefined)}
    >
      {[...new Set(['', ...choices, value as string])].map((choice) => (
        <option key={choice} value={choice}>
          {choice || none}
        </option>
      ))}
    </select>
  )
}

export function KindControl({ site, value, attributes }: ControlProps): ReactNode {
  const { t } = useText()
  return (
    <select {...attributes} value={value as string} onChange={({ target }) => setField(site, target.value)}>
      {TASK_KINDS.map((kind) => (
        <option key={kind} value={kind}>
          {t(`ui.task.kind.${kind}`)}
        </option>
      ))}
    </select>
  )
}

export function TeamMemberControl(props: ControlProps): ReactNode {
  const { t } = useText()
  const names = useEditor(useShallow(({ plan }) => plan.members.map(nameOf)))
  return <Choice {...props} choices={names} none={t('editor.anyone')} />
}

export function TeamRoleControl(props: ControlProps): ReactNode {
  const { t } = useText()
  const roles = useEditor(useShallow(({ plan }) => plan.members.map(({ role }) => role.trim().toLowerCase())))
  return <Choice {...props} choices={roles} none={t('editor.anyRole')} />
}

export function SwitchControl({ site, value, attributes: { placeholder, ...attributes } }: ControlProps): ReactNode {
  return (
    <input
      {...attributes}
      type="checkbox"
      title={attributes.title ?? placeholder}
      checked={value === true}
      onChange={({ target }) => setField(site, target.checked)}
      className="block size-4 shrink-0 accent-active"
    />
  )
}

interface Routing {
  chosen: Partial<Route>
  catalogue?: Catalogue
  /** What the member gets with no choice of its own. */
  usual?: Route
  /** The catalogue's entry for the model that it will run on. */
  listed?: CatalogueModel
}

function useRouting(name: string): Routing {
  const chosen = useEditor(({ plan }) => byName(plan.members).get(name)) ?? {}
  const catalogue = useSnapshot(({ dsh }) => dsh.catalogue)
  const settings = useSnapshot((snapshot) => snapshot.settings.defaultRoute)
  if (!catalogue) return { chosen }
  const route = resolveRoute(chosen, settings, catalogue)
  const listed = catalogue.models.find((model) => routeKey(model) === routeKey(route))
  return { chosen, catalogue, usual: resolveRoute({}, settings, catalogue), listed }
}

/** Sets the provider too, and drops an effort that the model does not offer. */
export function ModelControl({ site, attributes }: ControlProps): ReactNode {
  const { t } = useText()
  const { chosen, catalogue, usual, listed } = useRouting(site.name)
  const models = catalogue?.models ?? []
  const key = routeKey(chosen) && routeKey(listed ?? chosen)
  const choose = (picked: string): void => {
    const { provider, model, efforts } = models.find((other) => routeKey(other) === picked) ?? {}
    const effort = efforts?.find((other) => other === chosen.effort)
    edit({ plan: withValues(editor().plan, site, { provider, model, effort }) })
  }
  return (
    <select {...attributes} value={key} onChange={({ target }) => choose(target.value)}>
      <option value="">{joinFacts(t('editor.model.usual'), usual?.model)}</option>
      {key !== '' && !listed && <option value={key}>{key}</option>}
      {!catalogue && <option disabled>{t('editor.model.noCatalogue')}</option>}
      <ModelOptions models={models} />
    </select>
  )
}

export function EffortControl(props: ControlProps): ReactNode {
  const { t } = useText()
  const { listed } = useRouting(props.site.name)
  return <Choice {...props} choices={listed?.efforts ?? []} none={t('editor.model.usual')} />
}

/** Keeps an effort from the plan's file for as long as the model offers it. */
export function RouteControl({ site, value = {}, attributes }: ControlProps): ReactNode {
  const { t } = useText()
  const route = value as Partial<Route>
  const catalogue = useSnapshot(({ dsh }) => dsh.catalogue)
  const models = catalogue?.models ?? []
  const listed = models.find(
    ({ provider, model }) => model === route.model && provider === (route.provider ?? provider),
  )
  const key = routeKey(listed ?? route)
  const choose = (picked: string): void => {
    const { provider, model, efforts } = models.find((other) => routeKey(other) === picked) ?? {}
    setField(site, model && { provider, model, effort: efforts?.find((other) => other === route.effort) })
  }
  return (
    <select {...attributes} value={key} onChange={({ target }) => choose(target.value)}>
      <option value="">{t('editor.model.none')}</option>
      {key !== '' && !listed && <option value={key}>{key}</option>}
      {!catalogue && <option disabled>{t('editor.model.noCatalogue')}</option>}
      <ModelOptions models={models} />
    </select>
  )
}
