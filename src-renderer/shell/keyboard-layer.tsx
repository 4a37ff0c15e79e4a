// The keys that work on every screen, and the overlays that they open.
import type { ReactNode } from 'react'
import { CodeSearchDialog } from '../code/code-search-dialog.tsx'
import { openCodeSearch } from '../code/open.ts'
import { Keys } from '../components/keys.tsx'
import { Section } from '../components/layout.tsx'
import { Modal } from '../components/modal.tsx'
import { navigate } from '../state/navigation.ts'
import { SHORTCUT_NAMES, SHORTCUTS, useShortcut } from '../state/shortcuts.ts'
import { useText } from '../text/use-text.ts'
import { moveToPane } from './focus.ts'
import { closeOverlay, openOverlay, useOverlay } from './overlay.ts'
import { Palette } from './palette/palette.tsx'

const BY_PLACE = [...Map.groupBy(SHORTCUT_NAMES, (name) => SHORTCUTS[name].place)]

export function KeyboardLayer(): ReactNode {
  const { open } = useOverlay()
  useShortcut('palette', () => openOverlay('palette'))
  useShortcut('help', () => openOverlay('help'))
  useShortcut('nextPane', () => moveToPane(1))
  useShortcut('previousPane', () => moveToPane(-1))
  useShortcut('inbox', () => navigate({ screen: 'inbox' }))
  useShortcut('newRun', () => navigate({ screen: 'new' }))
  useShortcut('settings', () => navigate({ screen: 'settings' }))
  useShortcut('code', () => openCodeSearch())
  return (
    <>
      {open && (open === 'palette' ? <Palette /> : <ShortcutHelp />)}
      <CodeSearchDialog />
    </>
  )
}

function ShortcutHelp(): ReactNode {
  const { t } = useText()
  return (
    <Modal title={t('ui.shortcuts.does.help')} isWide onClose={closeOverlay}>
      <div className="gap-8 space-y-3 *:break-inside-avoid md:columns-2">
        {BY_PLACE.map(([place, names]) => (
          <Section key={place} title={t(`ui.shortcuts.place.${place}`)}>
            <dl className="divide-y">
              {names.map((name) => (
                <div key={name} className="flex items-center justify-between gap-4 py-1">
                  <dt>{t(`ui.shortcuts.does.${name}`)}</dt>
                  <dd>
                    <Keys shortcut={name} />
                  </dd>
                </div>
              ))}
            </dl>
          </Section>
        ))}
      </div>
    </Modal>
  )
}
