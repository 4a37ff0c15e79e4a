import { Unplug } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ChannelFault } from '../engine/channel.ts'
import { useText } from '../text/use-text.ts'

export function ConnectionBanner({ fault }: { fault: ChannelFault }): ReactNode {
  const { t } = useText()
  const cause = window.desktop ? 'restarting' : fault
  return (
    <div role="alert" className="flex items-center justify-center gap-2 border-b bg-bad-soft px-4 py-2">
      <Unplug aria-hidden className="text-bad" />
      <p>
        <strong className="mr-1 font-semibold">{t(`ui.connection.${cause}.title`)}</strong>{' '}
        {t(`ui.connection.${cause}.text`)}
      </p>
    </div>
  )
}
