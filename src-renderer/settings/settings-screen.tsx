import type { ReactNode } from 'react'
import { Page } from '../components/layout.tsx'
import { useText } from '../text/use-text.ts'
import { Doctor } from './doctor.tsx'
import { DshConnection } from './dsh-connection.tsx'
import { SETTING_SECTIONS } from './fields.ts'
import { SettingRow } from './setting-row.tsx'

export function SettingsScreen(): ReactNode {
  const { t } = useText()
  return (
    <Page title={t('ui.settings.title')} lead={t('ui.settings.lead')}>
      {[...SETTING_SECTIONS].map(([section, fields]) => (
        <section key={section} className="space-y-2">
          <h2 className="text-title font-semibold">{t(`ui.settings.section.${section}`)}</h2>
          <div className="divide-y rounded-xl border border-edge bg-card *:px-4 *:py-3">
            {section === 'dsh' && <DshConnection />}
            {fields.map((field) => (
              <SettingRow key={field.name} field={field} />
            ))}
            {section === 'dsh' && <Doctor />}
          </div>
        </section>
      ))}
    </Page>
  )
}
