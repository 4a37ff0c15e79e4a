import type { ReactNode } from 'react'
import { ScreenHeader } from '../../components/screen-frame.tsx'
import { useText } from '../../text/use-text.ts'

const PLACES = { members: '#/team', teams: '#/team/teams', rooms: '#/rooms' }

/** Rooms are a screen of their own, so the tab that was chosen may be drawn anew. It keeps the focus all the same. */
let chosen: string | undefined

function keepFocus(tab: HTMLAnchorElement | null): void {
  if (!tab || tab.hash !== chosen) return
  chosen = undefined
  tab.focus()
}

/** The top of the screens for members, teams and rooms, heading included. `children` go at its right. */
export function TeamTabs({ current, children }: { current: keyof typeof PLACES; children?: ReactNode }): ReactNode {
  const { t } = useText()
  return (
    <ScreenHeader title={t('teams.title')} actions={children}>
      <nav aria-label={t('teams.title')} className="flex gap-5 self-stretch">
        {(Object.keys(PLACES) as (keyof typeof PLACES)[]).map((tab) => (
          <a
            key={tab}
            ref={tab === current ? keepFocus : undefined}
            href={PLACES[tab]}
            onClick={() => (chosen = tab === current ? undefined : PLACES[tab])}
            aria-current={tab === current ? 'page' : undefined}
            className="tab flex items-center aria-[current]:border-active aria-[current]:text-ink"
          >
            {t(`teams.tabs.${tab}`)}
          </a>
        ))}
      </nav>
    </ScreenHeader>
  )
}
