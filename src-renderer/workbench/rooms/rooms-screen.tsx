// The lasting rooms, with one of them open. Its path is a room's id, and then the number of a post.
import { MessagesSquare, Plus } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import type { Stored } from '#shared/workbench/records.ts'
import { companyOf } from '#shared/workbench/room-admission.ts'
import { Button } from '../../components/button.tsx'
import { EmptyState } from '../../components/layout.tsx'
import { Problems } from '../../components/problems.tsx'
import { SideLink, SideList } from '../../components/screen-frame.tsx'
import { hrefOf } from '../../state/location.ts'
import { useRecords } from '../../state/records.ts'
import { useText } from '../../text/use-text.ts'
import { TeamTabs } from '../team/team-tabs.tsx'
import { NewRoom } from './room-dialogs.tsx'
import { RoomView } from './room-view.tsx'
import { useUnreadCount } from './use-room.ts'

export default function RoomsScreen({ path: [id, seq] }: { path: string[] }): ReactNode {
  const { t } = useText()
  const { value, refusal } = useRecords('room')
  const [members, teams] = [useRecords('member').value, useRecords('team').value]
  const [isCreating, setCreating] = useState(false)
  const rooms = value?.toSorted((a, b) => Number(a.isArchived) - Number(b.isArchived)) ?? []
  const room = id ? rooms.find((one) => one.id === id) : rooms[0]
  const team = teams?.find((one) => one.id === room?.team)
  const company = useMemo(() => room && companyOf(room, members ?? [], team), [room, members, team])
  const newRoom = (look: 'primary' | 'plain'): ReactNode => (
    <Button look={look} icon={Plus} onClick={() => setCreating(true)}>
      {t('rooms.new')}
    </Button>
  )
  return (
    <div className="flex h-full flex-col">
      <TeamTabs current="rooms">{rooms.length > 0 && newRoom('plain')}</TeamTabs>
      <Problems refusal={refusal} />
      {value?.length === 0 && (
        <EmptyState icon={MessagesSquare} title={t('rooms.none')} hint={t('rooms.noneHint')}>
          {newRoom('primary')}
        </EmptyState>
      )}
      {rooms.length > 0 && members && teams && (
        <div className="flex min-h-0 grow max-md:flex-col">
          <RoomList rooms={rooms} current={room?.id} />
          {room && company ? (
            <RoomView
              key={`${room.id} ${seq}`}
              room={room}
              company={company}
              seq={/^\d{1,9}$/.test(seq ?? '') ? Number(seq) : undefined}
            />
          ) : (
            <EmptyState icon={MessagesSquare} title={t('rooms.gone')} hint={t('rooms.goneHint')} />
          )}
        </div>
      )}
      {isCreating && <NewRoom onClose={() => setCreating(false)} />}
    </div>
  )
}

function RoomList({ rooms, current }: { rooms: Stored<'room'>[]; current?: string }): ReactNode {
  const { t } = useText()
  const unreadIn = useUnreadCount()
  return (
    <SideList label={t('rooms.title')}>
      {rooms.map(({ id, name, isArchived }) => (
        <SideLink key={id} href={hrefOf({ screen: 'rooms', path: [id] })} isOpen={id === current}>
          <span className="flex items-center gap-2">
            <span className="grow truncate font-medium">{name}</span>
            {isArchived ? (
              <span className="shrink-0 text-small text-muted">{t('rooms.archived')}</span>
            ) : (
              unreadIn(id) > 0 && (
                <span className="relative text-small font-semibold text-active">
                  <span aria-hidden>{unreadIn(id)}</span>
                  <span className="sr-only">{t('rooms.unread', { count: unreadIn(id) })}</span>
                </span>
              )
            )}
          </span>
        </SideLink>
      ))}
    </SideList>
  )
}
