import { type Site, valueAt } from '#shared/plan/fields.ts'
import { useText } from '../../text/use-text.ts'
import { faultsAt } from '../state/checking.ts'
import { isLocked } from '../state/locks.ts'
import { useEditor } from '../state/store.ts'
import { faultText, labelOf } from '../words.ts'

/** Keys whose label does not say what goes in them, or what leaving them empty means. */
const HINTED = [
  'goal',
  'prepare',
  'title',
  'objective',
  'acceptance',
  'inScope',
  'verify',
  'instructions',
  'tools',
  'phase',
  'artifacts',
  'covers',
] as const

export interface FieldState {
  label: string
  placeholder?: string
  value: unknown
  disabled: boolean
  /** Its faults in words, or empty. */
  fault: string
}

/** Redraws only when this one field changes. */
export function useField(site: Required<Site>): FieldState {
  const text = useText()
  const hinted = HINTED.find((key) => key === site.key)
  // The model's control stands for the provider too.
  const keys = site.key === 'model' ? ['model', 'provider'] : [site.key]
  return {
    label: labelOf(text, site.part, site.key),
    placeholder: hinted && text.t(`editor.hint.${hinted}`),
    value: useEditor(({ plan }) => valueAt(plan, site)),
    disabled: useEditor(({ run }) => isLocked(run, site)),
    fault: useEditor(({ findings }) =>
      keys
        .flatMap((key) => faultsAt(findings.faults, { ...site, key }))
        .map((fault) => faultText(text, fault))
        .join(' '),
    ),
  }
}
