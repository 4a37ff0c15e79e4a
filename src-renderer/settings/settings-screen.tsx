import { type ReactNode, useEffect } from 'react'
import { Page } from '../components/layout.tsx'
import { hrefOf, SETTINGS_SECTIONS, type SettingsSection } from '../state/location.ts'
import { useText } from '../text/use-text.ts'
import { Doctor } from './doctor.tsx'
import { DshConnection } from './dsh-connection.tsx'
import { fieldsBySection } from './fields.ts'
import { SettingRow } from './setting-row.tsx'
import { Storage } from './storage.tsx'

function show(section: SettingsSection): void {
  const group = document.querySelector<HTMLElement>(`[data-section=${section}]`)
  group?.focus({ preventScroll: true })
  group?.scrollIntoView()
}

export default function SettingsScreen({ section }: { section?: SettingsSection }): ReactNode {
  const { t } = useText()
  useEffect(() => section && show(section), [section])
  return (
    <Page title={t('settings.title')} lead={t('settings.lead')}>
      <div className="flex flex-wrap gap-1.5">
        {SETTINGS_SECTIONS.map((name) => (
          <a
            key={name}
            href={hrefOf({ screen: 'settings', section: name })}
            // The address may name it already.
            onClick={() => show(name)}
            className="rounded-full border px-2.5 py-0.5 text-muted hover:bg-hover hover:text-ink"
          >
            {t(`settings.section.${name}`)}
          </a>
        ))}
      </div>
      {SETTINGS_SECTIONS.map((name) => (
        <Group key={name} section={name} />
      ))}
    </Page>
  )
}

function Group({ section }: { section: SettingsSection }): ReactNode {
  const title = useText().t(`settings.section.${section}`)
  return (
    <section data-section={section} tabIndex={-1} aria-label={title} className="scroll-mt-4 space-y-2 outline-none">
      <h2 className="text-title font-semibold">{title}</h2>
      <div className="divide-y rounded-xl border border-edge bg-card *:px-4 *:py-3">
        {section === 'dsh' && <DshConnection />}
        {section === 'storage' ? (
          <Storage />
        ) : (
          fieldsBySection()
            .get(section)
            ?.map((field) => <SettingRow key={field.name} field={field} />)
        )}
        {section === 'dsh' && <Doctor />}
      </div>
    </section>
  )
}
