import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { Problems } from '../components/problems.tsx'
import { call } from '../engine/connection.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { useAction } from '../state/use-action.ts'
import { useText } from '../text/use-text.ts'
import { CONTROLS } from './controls.tsx'
import type { SettingField } from './fields.ts'

export function SettingRow({ field }: { field: SettingField }): ReactNode {
  const { t } = useText()
  const value = useSnapshot(({ settings }) => settings[field.name])
  const saving = useAction((next: unknown) => call('saveSettings', { changes: { [field.name]: next } }))
  const label = t(`settings.field.${field.name}.label`)
  const Control = CONTROLS[field.control]
  const isWide = Array.isArray(value)
  return (
    <div className="space-y-2">
      <div className={isWide ? 'space-y-2' : 'flex items-center justify-between gap-6'}>
        <div>
          <p className="font-medium">{label}</p>
          <p className="text-small text-muted">{t(`settings.field.${field.name}.hint`)}</p>
        </div>
        <div
          className={clsx(
            'flex shrink-0 justify-end gap-2',
            (field.control === 'text' || field.control === 'route') && 'w-90',
          )}
        >
          <Control
            field={field}
            label={label}
            value={value}
            isRefused={saving.refusal !== undefined}
            onSave={saving.start}
          />
        </div>
      </div>
      <Problems refusal={saving.refusal} />
    </div>
  )
}
