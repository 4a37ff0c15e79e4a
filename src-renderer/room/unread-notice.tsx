import { MessageSquare, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Run } from '#shared/run/run.ts'
import { Button, IconButton } from '../components/button.tsx'
import { navigate, panelOf, useLocation } from '../state/navigation.ts'
import { useText } from '../text/use-text.ts'
import { markRead, useUnread } from './unread.ts'

/** The latest message to the person that they have not seen. Not amber, since nothing waits for an answer. */
export function UnreadNotice({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const here = useLocation()
  const latest = useUnread(run).at(-1)
  if (!latest?.from || (here.screen === 'run' && here.view?.tab === 'room')) return null
  const title = t('ui.room.writes', { member: latest.from.member })
  const openRoom = (): void => navigate({ screen: 'run', run: run.id, panel: panelOf(here), view: { tab: 'room' } })
  return (
    <section aria-label={title} className="flex items-center gap-2 rounded-lg bg-active-soft py-1.5 pr-1.5 pl-3">
      <MessageSquare aria-hidden className="text-active" />
      <p className="line-clamp-2 min-w-0 grow">
        <strong className="mr-1.5 font-semibold">{title}</strong> {latest.text}
      </p>
      <Button onClick={openRoom}>{t('ui.room.open')}</Button>
      <IconButton icon={X} label={t('ui.room.markRead')} onClick={() => markRead(run)} />
    </section>
  )
}
