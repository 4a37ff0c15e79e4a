import { Plus, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Settings } from '#shared/settings.ts'
import { Button, IconButton } from '../components/button.tsx'
import { useSnapshot } from '../state/snapshot.ts'
import { useText } from '../text/use-text.ts'
import type { ControlProps } from './fields.ts'
import { SavingInput } from './saving-input.tsx'

const RATES = ['input', 'cached', 'output'] as const

export function PricesControl({ label, value, isRefused, onSave }: ControlProps): ReactNode {
  const { t } = useText()
  const prices = value as Settings['prices']
  const catalogue = useSnapshot(({ dsh }) => dsh.catalogue)
  const [edited, setEdited] = useState<string>()
  const unpriced = [...new Set(catalogue?.models.map(({ model }) => model))].filter((model) =>
    prices.every((price) => price.model !== model),
  )
  return (
    <div className="w-full space-y-2">
      {prices.length > 0 && (
        <table aria-label={label} className="w-full text-left">
          <thead className="text-small text-muted *:*:font-medium">
            <tr>
              <th>{t('ui.members.column.model')}</th>
              {RATES.map((rate) => (
                <th key={rate} className="w-28">
                  {t(`ui.usage.${rate}`)}
                </th>
              ))}
              <td aria-hidden className="w-7" />
            </tr>
          </thead>
          <tbody>
            {prices.map((price, index) => (
              <tr key={price.model}>
                <th scope="row" className="pr-2 font-normal wrap-anywhere">
                  {price.model}
                </th>
                {RATES.map((rate) => {
                  const name = `${price.model}: ${t(`ui.usage.${rate}`)}`
                  return (
                    <td key={rate} className="py-0.5">
                      <SavingInput
                        type="number"
                        min={0}
                        step="any"
                        aria-label={name}
                        saved={price[rate].toString()}
                        isRefused={isRefused && edited === name}
                        onSave={(typed) => {
                          setEdited(name)
                          onSave(prices.with(index, { ...price, [rate]: Number(typed) }))
                        }}
                        className="field w-26"
                      />
                    </td>
                  )
                })}
                <td>
                  <IconButton
                    icon={Trash2}
                    label={t('settings.prices.remove', { model: price.model })}
                    onClick={() => onSave(prices.toSpliced(index, 1))}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {!catalogue && <p className="text-small text-muted">{t('settings.prices.noCatalogue')}</p>}
      <ModelAdder models={unpriced} onAdd={(model) => onSave([...prices, { model, input: 0, cached: 0, output: 0 }])} />
    </div>
  )
}

function ModelAdder({ models, onAdd }: { models: string[]; onAdd: (model: string) => void }): ReactNode {
  const { t } = useText()
  const [chosen, setChosen] = useState<string>()
  const model = models.find((other) => other === chosen) ?? models[0]
  if (model === undefined) return null
  return (
    <div className="flex gap-2">
      <select
        aria-label={t('settings.prices.model')}
        value={model}
        onChange={(event) => setChosen(event.target.value)}
        className="field min-w-0"
      >
        {models.map((other) => (
          <option key={other}>{other}</option>
        ))}
      </select>
      <Button icon={Plus} onClick={() => onAdd(model)}>
        {t('settings.prices.add')}
      </Button>
    </div>
  )
}
