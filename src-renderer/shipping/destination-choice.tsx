import { clsx } from 'clsx'
import { type ReactNode, useId } from 'react'
import type { DeliveryChoices } from '#shared/run/delivery.ts'
import type { Run } from '#shared/run/run.ts'
import { useText } from '../text/use-text.ts'
import { type DeliveryForm, DESTINATIONS, whyUnavailable } from './wishes.ts'

export interface FormPartProps {
  form: DeliveryForm
  choices: DeliveryChoices
  onChange: (changes: Partial<DeliveryForm>) => void
}

export function DestinationChoice({ run, form, choices, onChange }: FormPartProps & { run: Run }): ReactNode {
  const { t } = useText()
  const id = useId()
  const base = run.base.branch
  const pushes = form.destination === 'push' || form.destination === 'pullRequest'
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="text-small font-semibold text-muted">{t('ui.ship.where')}</legend>
      <div className="grid gap-2 sm:grid-cols-2">
        {DESTINATIONS.map((destination) => {
          const lack = whyUnavailable(destination, choices)
          return (
            <label
              key={destination}
              className={clsx(
                'grid grid-cols-[auto_minmax(0,1fr)] content-start items-center gap-x-2 rounded-md border px-2.5 py-1.5 has-checked:border-active has-checked:bg-active-soft',
                lack ? 'border-dashed text-muted' : 'cursor-pointer border-edge',
              )}
            >
              <input
                type="radio"
                name={id}
                aria-labelledby={`${id}${destination}`}
                aria-describedby={`${id}${destination}-hint`}
                disabled={lack !== undefined}
                checked={form.destination === destination}
                onChange={() => onChange({ destination })}
                className="accent-active"
              />
              <span id={`${id}${destination}`} className="font-medium">
                {t(`ui.ship.to.${destination}.label`, { base })}
              </span>
              <span id={`${id}${destination}-hint`} className="col-start-2 text-small text-muted">
                {lack ? t(`ui.ship.${lack}`) : t(`ui.ship.to.${destination}.hint`, { base })}
              </span>
            </label>
          )
        })}
      </div>
      {form.destination !== 'base' && (
        <div className="flex gap-2">
          {pushes && (
            <label className="grid max-w-40 gap-0.5">
              <span className="text-small text-muted">{t('ui.ship.remote')}</span>
              <select
                value={form.remote}
                onChange={(event) => onChange({ remote: event.target.value })}
                className="field min-w-28"
              >
                {choices.remotes.map((remote) => (
                  <option key={remote}>{remote}</option>
                ))}
              </select>
            </label>
          )}
          <label className="grid min-w-0 grow gap-0.5">
            <span className="text-small text-muted">{t('ui.ship.branch')}</span>
            <input
              value={form.branch}
              placeholder={pushes ? run.branch : undefined}
              required={!pushes}
              spellCheck={false}
              onChange={(event) => onChange({ branch: event.target.value })}
              className="field min-w-0 font-mono text-code"
            />
          </label>
        </div>
      )}
    </fieldset>
  )
}
