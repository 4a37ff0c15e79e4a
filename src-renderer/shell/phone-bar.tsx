import { Search } from 'lucide-react'
import type { ReactNode } from 'react'
import { IconButton } from '../components/button.tsx'
import { useText } from '../text/use-text.ts'
import { openOverlay } from './overlay.ts'
import { HomeLink, InboxEntry } from './sidebar.tsx'

/** In place of the sidebar where there is no room for it. The palette has the rest of its entries. */
export function PhoneBar(): ReactNode {
  const { t } = useText()
  return (
    <nav aria-label={t('ui.sidebar.label')} className="flex shrink-0 items-center gap-1 border-b bg-shade px-2 py-1.5">
      <HomeLink />
      <InboxEntry />
      <IconButton
        icon={Search}
        label={t('ui.palette.title')}
        className="ml-auto size-8"
        onClick={() => openOverlay('palette')}
      />
    </nav>
  )
}
