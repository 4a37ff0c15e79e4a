import { BellRing, FastForward, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Change } from '#shared/api/api.ts'
import type { Wake, WakeState } from '#shared/workbench/rooms.ts'
import { Button, IconButton } from '../../components/button.tsx'
import { EmptyState } from '../../components/layout.tsx'
import { Problems } from '../../components/problems.tsx'
import { call } from '../../engine/connection.ts'
import { hrefOf } from '../../state/location.ts'
import { useRecords } from '../../state/records.ts'
import { useAction } from '../../state/use-action.ts'
import { useReread } from '../../state/use-reread.ts'
import { useText } from '../../text/use-text.ts'
import { Figures, Rows, Unread, When } from './parts.tsx'

const read = (): Promise<Wake[]> => call('listWakes', {})
const concerns = ({ type }: Change): boolean => type === 'room'

export function Wakes(): ReactNode {
  const { t } = useText()
  const { value: wakes, refusal } = useReread(read, concerns)
  const rooms = useRecords('room').value
  const [flushed, setFlushed] = useState<number>()
  const flushing = useAction(() => call('flushWakes', {}).then(setFlushed))
  const cancelling = useAction(({ room, seq, member }: Wake) => call('cancelWake', { room, seq, member: member.id }))
  if (!wakes) return <Unread refusal={refusal} />
  const count = (wanted: WakeState): number => wakes.filter(({ state }) => state === wanted).length
  return (
    <>
      <Figures
        figures={[
          [t('deepDive.wakes.queued'), wakes.length],
          [t('deepDive.wakes.answering'), count('answering')],
          [t('deepDive.wakes.throttled'), count('throttled')],
        ]}
      />
      <div className="flex items-center gap-3">
        <Button icon={FastForward} busy={flushing.busy} onClick={() => flushing.start()}>
          {t('deepDive.wakes.flush')}
        </Button>
        <div className="text-small">
          <p className="text-muted">{t('deepDive.wakes.flushHint')}</p>
          <output>{flushed !== undefined && t('deepDive.wakes.flushed', { count: flushed })}</output>
        </div>
      </div>
      <Problems refusal={flushing.refusal ?? cancelling.refusal} />
      {wakes.length === 0 && (
        <EmptyState icon={BellRing} title={t('deepDive.wakes.empty')} hint={t('deepDive.wakes.emptyHint')} />
      )}
      <Rows items={wakes} keyOf={({ room, seq, member }) => `${room} ${seq} ${member.id}`}>
        {(wake) => (
          <div className="flex items-center gap-3">
            <a
              href={hrefOf({ screen: 'rooms', path: [wake.room] })}
              className="max-w-1/3 shrink-0 truncate font-medium hover:underline"
            >
              {rooms?.find(({ id }) => id === wake.room)?.name ?? wake.room}
            </a>
            <span className="min-w-0 text-muted">{t(`rooms.wake.${wake.state}`, { name: wake.member.name })}</span>
            <When at={wake.at} />
            <IconButton
              icon={X}
              label={t('deepDive.wakes.cancel', { name: wake.member.name })}
              onClick={() => cancelling.start(wake)}
            />
          </div>
        )}
      </Rows>
    </>
  )
}
