import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { ROOM_LIMITS } from '#shared/workbench/rooms.ts'
import { IconButton } from '../../components/button.tsx'
import { Section } from '../../components/layout.tsx'
import { Problems } from '../../components/problems.tsx'
import { hrefOf } from '../../state/location.ts'
import { createRecord, deleteRecord, useRecords } from '../../state/records.ts'
import { useAction } from '../../state/use-action.ts'
import { useText } from '../../text/use-text.ts'

/** The rooms whose last posts reach a card's member. `card` is its id. With no room to offer, it shows nothing. */
export function RoomSubscriptions({ card }: { card: string }): ReactNode {
  const { t } = useText()
  const rooms = useRecords('room').value ?? []
  const own = (useRecords('subscription').value ?? []).filter((one) => one.card === card)
  const offered = rooms.filter(({ id, isArchived }) => !isArchived && !own.some(({ room }) => room === id))
  const change = useAction((perform: () => Promise<unknown>) => perform())
  if (own.length + offered.length === 0) return null
  return (
    <Section title={t('rooms.subscriptions.title')}>
      <p className="text-small text-muted">{t('rooms.subscriptions.hint', { most: ROOM_LIMITS.contextPosts })}</p>
      <ul className="flex flex-wrap gap-1.5 empty:hidden">
        {own.map((subscription) => {
          const name = rooms.find(({ id }) => id === subscription.room)?.name ?? ''
          return (
            <li key={subscription.id} className="flex max-w-full items-center rounded-md border bg-card pl-2.5">
              <a href={hrefOf({ screen: 'rooms', path: [subscription.room] })} className="truncate hover:underline">
                {name}
              </a>
              <IconButton
                icon={X}
                label={t('rooms.subscriptions.remove', { name })}
                onClick={() => change.start(() => deleteRecord('subscription', subscription))}
              />
            </li>
          )
        })}
      </ul>
      {offered.length > 0 && (
        <select
          aria-label={t('rooms.subscriptions.add')}
          value=""
          onChange={({ target: { value: room } }) =>
            change.start(() => createRecord('subscription', { card, room }, `${card} ${room}`))
          }
          className="field max-w-full"
        >
          <option value="">{t('rooms.subscriptions.add')}</option>
          {offered.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
      <Problems refusal={change.refusal} />
    </Section>
  )
}
