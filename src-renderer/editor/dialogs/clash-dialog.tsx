// The places where two edits disagree, side by side.
import { type ReactNode, useEffect } from 'react'
import type { Translator } from '#shared/i18n/translate.ts'
import { isBlank, itemAt, keysOf, type Site } from '#shared/plan/fields.ts'
import type { Plan } from '#shared/plan/plan.ts'
import { Button } from '../../components/button.tsx'
import { Modal } from '../../components/modal.tsx'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { resolveConflicts } from '../state/history.ts'
import { closeDialog, useEditor } from '../state/store.ts'
import { labelOf, ownerOf, valueText } from '../words.ts'

const SIDES = ['mine', 'theirs'] as const

export function ClashDialog(): ReactNode {
  const text = useText()
  const { t } = text
  const { plan, base, conflicts } = useEditor()
  useEffect(() => {
    if (conflicts.length === 0) closeDialog()
  }, [conflicts])
  const plans = { mine: plan, theirs: base?.plan ?? plan }
  return (
    <Modal title={t('editor.clash.title')} onClose={closeDialog}>
      <p className="text-muted">{t('editor.clash.lead')}</p>
      {conflicts.map((site) => {
        const owner = ownerOf(text, itemAt(plans.theirs, site) ? plans.theirs : plan, site)
        const title = joinFacts(owner, site.key && labelOf(text, site.part, site.key))
        return (
          <section key={JSON.stringify(site)} aria-label={title} className="grid grid-cols-2 gap-x-2 gap-y-1">
            <h3 className="col-span-2 font-semibold">{title}</h3>
            {SIDES.map((side) => (
              <div key={side} className="flex min-w-0 flex-col items-start gap-1.5 rounded-lg border bg-shade p-2.5">
                <span className="text-small font-semibold text-muted">{t(`editor.clash.${side}`)}</span>
                <p className="max-w-full grow whitespace-pre-wrap">{sideText(text, plans[side], site)}</p>
                <Button onClick={() => resolveConflicts([site], side)}>{t(`editor.clash.choose.${side}`)}</Button>
              </div>
            ))}
          </section>
        )
      })}
      {conflicts.length > 1 && (
        <div className="flex justify-end gap-2 pt-2">
          {SIDES.map((side) => (
            <Button key={side} onClick={() => resolveConflicts(conflicts, side)}>
              {t(`editor.clash.chooseAll.${side}`)}
            </Button>
          ))}
        </div>
      )}
    </Modal>
  )
}

function sideText(text: Translator, plan: Plan, site: Site): string {
  const item = itemAt(plan, site)
  if (!item) return text.t('editor.clash.removed')
  if (site.key !== undefined) return valueText(text, item[site.key])
  return keysOf(site.part, item)
    .filter((key) => key !== 'position' && !isBlank(item[key]))
    .map((key) =>
      text.t('editor.clash.line', { field: labelOf(text, site.part, key), value: valueText(text, item[key]) }),
    )
    .join('\n')
}
