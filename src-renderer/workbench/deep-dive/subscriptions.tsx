import { Rss, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ApiOutput, Change } from '#shared/api/api.ts'
import type { Stamp } from '#shared/workbench/records.ts'
import { IconButton } from '../../components/button.tsx'
import { EmptyState } from '../../components/layout.tsx'
import { Problems } from '../../components/problems.tsx'
import { call } from '../../engine/connection.ts'
import { hrefOf } from '../../state/location.ts'
import { deleteRecord } from '../../state/records.ts'
import { useAction } from '../../state/use-action.ts'
import { useReread } from '../../state/use-reread.ts'
import { useText } from '../../text/use-text.ts'
import { Figures, Rows, Unread, When } from './parts.tsx'

const read = (): Promise<ApiOutput<'listSubscriptions'>> => call('listSubscriptions', {})
const concerns = (change: Change): boolean =>
  change.type === 'record' && ['subscription', 'card', 'room'].includes(change.kind)

export function Subscriptions(): ReactNode {
  const { t } = useText()
  const { value: all, refusal } = useReread(read, concerns)
  const removing = useAction((subscription: Stamp) => deleteRecord('subscription', subscription))
  if (!all) return <Unread refusal={refusal} />
  return (
    <>
      <Figures
        figures={[
          [t('deepDive.subscriptions.title'), all.length],
          [t('deepDive.subscriptions.cards'), new Set(all.map(({ card }) => card)).size],
          [t('deepDive.subscriptions.rooms'), new Set(all.map(({ room }) => room)).size],
        ]}
      />
      <Problems refusal={removing.refusal} />
      {all.length === 0 && (
        <EmptyState icon={Rss} title={t('deepDive.subscriptions.empty')} hint={t('deepDive.subscriptions.emptyHint')} />
      )}
      <Rows items={all.toReversed()} keyOf={({ id }) => id}>
        {(one) => (
          <div className="flex items-center gap-3">
            <a
              href={hrefOf({ screen: 'board', path: ['agents', one.card] })}
              className="min-w-0 truncate font-medium hover:underline"
            >
              {one.cardTitle}
            </a>
            <Rss aria-hidden className="text-muted" />
            <a href={hrefOf({ screen: 'rooms', path: [one.room] })} className="min-w-0 truncate hover:underline">
              {one.roomName}
            </a>
            <When at={one.createdAt} />
            <IconButton
              icon={X}
              label={t('deepDive.subscriptions.remove', { card: one.cardTitle, room: one.roomName })}
              onClick={() => removing.start(one)}
            />
          </div>
        )}
      </Rows>
    </>
  )
}
