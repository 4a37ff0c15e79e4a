import type { ReactNode } from 'react'
import { useText } from '../../text/use-text.ts'

const PLACES = { members: '#/team', teams: '#/team/teams', rooms: '#/rooms' }

/** The top of the screens for members, teams and rooms, heading included. `children` go at its right. */
export function TeamTabs({ current, children }: { current: keyof typeof PLACES; children?: ReactNode }): ReactNode {
  const { t } = useText()
  return (
    <header className="flex h-12 shrink-0 items-center gap-6 border-b px-4">
      <h1 className="text-title font-semibold max-md:sr-only">{t('teams.title')}</h1>
      <nav aria-label={t('teams.title')} className="flex grow gap-5 self-stretch">
        {(Object.keys(PLACES) as (keyof typeof PLACES)[]).map((tab) => (
          <a
            key={tab}
            href={PLACES[tab]}
            aria-current={tab === current ? 'page' : undefined}
            className="tab flex items-center aria-[current]:border-active aria-[current]:text-ink"
          >
            {t(`teams.tabs.${tab}`)}
          </a>
        ))}
      </nav>
      {children}
    </header>
  )
}
