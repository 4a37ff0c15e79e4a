import { type ReactNode, useEffect, useRef } from 'react'
import { Page } from '../components/layout.tsx'
import { SETTINGS_SECTIONS, type SettingsSection } from '../state/location.ts'
import { useText } from '../text/use-text.ts'
import { Doctor } from './doctor.tsx'
import { DshConnection } from './dsh-connection.tsx'
import { FIELDS_BY_SECTION } from './fields.ts'
import { SettingRow } from './setting-row.tsx'
import { Storage } from './storage.tsx'

export function SettingsScreen({ section }: { section?: SettingsSection }): ReactNode {
  const { t } = useText()
  return (
    <Page title={t('settings.title')} lead={t('settings.lead')}>
      {SETTINGS_SECTIONS.map((name) => (
        <Group key={name} section={name} isWanted={name === section} />
      ))}
    </Page>
  )
}

function Group({ section, isWanted }: { section: SettingsSection; isWanted: boolean }): ReactNode {
  const title = useText().t(`settings.section.${section}`)
  const group = useRef<HTMLElement>(null)
  useEffect(() => {
    if (!isWanted) return
    group.current?.focus({ preventScroll: true })
    group.current?.scrollIntoView()
  }, [isWanted])
  return (
    <section ref={group} tabIndex={-1} aria-label={title} className="scroll-mt-4 space-y-2 outline-none">
      <h2 className="text-title font-semibold">{title}</h2>
      <div className="divide-y rounded-xl border border-edge bg-card *:px-4 *:py-3">
        {section === 'dsh' && <DshConnection />}
        {section === 'storage' ? (
          <Storage />
        ) : (
          FIELDS_BY_SECTION.get(section)?.map((field) => <SettingRow key={field.name} field={field} />)
        )}
        {section === 'dsh' && <Doctor />}
      </div>
    </section>
  )
}
