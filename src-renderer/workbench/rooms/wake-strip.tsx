import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Wake, WakeState } from '#shared/workbench/rooms.ts'
import { IconButton } from '../../components/button.tsx'
import { type Status, StatusIcon } from '../../components/status-icon.tsx'
import { hrefOf } from '../../state/location.ts'
import { useText } from '../../text/use-text.ts'

const STATUSES: Partial<Record<WakeState, Status>> = {
  answering: 'active',
  starting: 'active',
  paused: 'paused',
  gate: 'needs',
  dsh: 'needs',
  repository: 'needs',
}

interface WakeStripProps {
  wakes: Wake[]
  onCancel: (wake: Wake) => void
  onSettings: () => void
}

/** A line for each member who owes an answer: where it stands, and the way on if it is stuck. */
export function WakeStrip({ wakes, onCancel, onSettings }: WakeStripProps): ReactNode {
  const { t } = useText()
  return (
    <section aria-live="polite" aria-label={t('rooms.wakes')} className="max-h-36 overflow-y-auto text-small">
      {[...Map.groupBy(wakes, ({ member }) => member.id)].map(([id, [wake, ...later]]) => {
        if (!wake) return null
        const { state, run, member } = wake
        return (
          <div key={id} className="flex items-center gap-2 last:mb-1">
            <StatusIcon status={STATUSES[state] ?? 'idle'} />
            <p className="min-w-0 grow space-x-1.5">
              <span>{t(`rooms.wake.${state}`, { name: member.name })}</span>
              {state === 'repository' && (
                <button type="button" className="link" onClick={onSettings}>
                  {t('rooms.way.repository')}
                </button>
              )}
              {state === 'dsh' && (
                <a className="link" href={hrefOf({ screen: 'settings', section: 'dsh' })}>
                  {t('rooms.way.dsh')}
                </a>
              )}
              {run && state !== 'dsh' && (
                <a className="link" href={hrefOf({ screen: 'run', run, panel: { kind: 'task', task: 'reply' } })}>
                  {t('rooms.way.run')}
                </a>
              )}
              {later.length > 0 && <span className="text-muted">{t('rooms.moreWakes', { count: later.length })}</span>}
            </p>
            <IconButton icon={X} label={t('rooms.cancelWake', { name: member.name })} onClick={() => onCancel(wake)} />
          </div>
        )
      })}
    </section>
  )
}
