import { ArchiveRestore, MessagesSquare, Settings2 } from 'lucide-react'
import { type ReactNode, useCallback, useMemo, useState } from 'react'
import { Refusal } from '#shared/problem.ts'
import type { Stored } from '#shared/workbench/records.ts'
import type { Company } from '#shared/workbench/room-admission.ts'
import { cardIdOf, type RoomPost } from '#shared/workbench/rooms.ts'
import { Button, IconButton } from '../../components/button.tsx'
import { Confirm } from '../../components/confirm.tsx'
import { Banner, EmptyState } from '../../components/layout.tsx'
import { Problems, ProblemToast } from '../../components/problems.tsx'
import { call } from '../../engine/connection.ts'
import { navigate } from '../../state/navigation.ts'
import { deleteRecord, updateRecord } from '../../state/records.ts'
import { joinFacts, lastSegment } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { LastingPost, type PostActions } from './lasting-post.tsx'
import { PostList } from './post-list.tsx'
import { RoomComposer } from './room-composer.tsx'
import { RoomSettings } from './room-dialogs.tsx'
import { useRoomView } from './use-room.ts'
import { WakeStrip } from './wake-strip.tsx'

/** Mount it afresh for each room. `seq` is a post to open at. */
export function RoomView({ room, company, seq }: { room: Stored<'room'>; company: Company; seq?: number }): ReactNode {
  const { t } = useText()
  const { id, name, notice, workspace, isArchived } = room
  const { value: view, refusal } = useRoomView(id)
  const [isSetting, setSetting] = useState(false)
  const [replyTo, setReplyTo] = useState<RoomPost>()
  const [sought, seek] = useState<{ seq?: number }>({ seq })
  const [failure, setFailure] = useState<Refusal>()
  const attempt = useCallback(
    (request: Promise<unknown>) => void request.catch((error: unknown) => setFailure(Refusal.from(error))),
    [],
  )
  const actions = useMemo(
    (): PostActions => ({
      show: (shown) => seek({ seq: shown }),
      reply: setReplyTo,
      makeTask: (post) => attempt(call('makeTaskOfPost', { room: id, seq: post })),
      ask: (member, post) => attempt(call('postToRoom', { room: id, text: `@${member.name}`, replyTo: post })),
    }),
    [id, attempt],
  )
  const names = company.present.map((member) => member.name).join(', ')

  return (
    <section aria-label={name} className="flex min-h-0 min-w-0 grow flex-col">
      <header className="flex shrink-0 items-start gap-3 border-b px-4 py-2.5">
        <div className="min-w-0 grow">
          <h2 className="truncate font-semibold">{name}</h2>
          <p className="truncate text-small text-muted">
            {joinFacts(names || t('rooms.nobody'), workspace && lastSegment(workspace))}
          </p>
          {notice && (
            <p title={notice} className="mt-1 line-clamp-3 text-small whitespace-pre-wrap">
              {notice}
            </p>
          )}
        </div>
        <IconButton icon={Settings2} label={t('rooms.settings')} onClick={() => setSetting(true)} />
      </header>
      <Problems refusal={refusal} />
      {view && view.latest.length > 0 ? (
        <PostList room={id} latest={view.latest} sought={sought}>
          {(post) => (
            <LastingPost
              post={post}
              card={view.onBoard.includes(post.seq) ? cardIdOf(id, post.seq) : undefined}
              isSought={sought.seq === post.seq}
              isArchived={isArchived}
              present={company.present}
              actions={actions}
            />
          )}
        </PostList>
      ) : (
        <div className="min-h-0 grow">
          {view && (
            <EmptyState
              icon={MessagesSquare}
              title={t('rooms.empty')}
              hint={t(names ? 'rooms.emptyHint' : 'rooms.nobody')}
            />
          )}
        </div>
      )}
      <div className="shrink-0 border-t">
        <div className="mx-auto max-w-4xl px-4 pt-2.5 pb-1.5">
          <WakeStrip
            wakes={view?.wakes ?? []}
            onCancel={(wake) => attempt(call('cancelWake', { room: id, seq: wake.seq, member: wake.member.id }))}
            onSettings={() => setSetting(true)}
          />
          {isArchived ? (
            <ArchivedBanner room={room} attempt={attempt} />
          ) : (
            <RoomComposer
              room={room}
              company={company}
              replyTo={replyTo}
              onDropReply={() => setReplyTo(undefined)}
              onSent={() => {
                setReplyTo(undefined)
                seek({})
              }}
            />
          )}
        </div>
      </div>
      {isSetting && <RoomSettings room={room} onClose={() => setSetting(false)} />}
      <ProblemToast refusal={failure} onDismiss={() => setFailure(undefined)} />
    </section>
  )
}

function ArchivedBanner({
  room,
  attempt,
}: {
  room: Stored<'room'>
  attempt: (request: Promise<unknown>) => void
}): ReactNode {
  const { t } = useText()
  const action = (
    <div className="flex gap-2">
      <Confirm
        question={t('rooms.deleteQuestion', { name: room.name })}
        consequence={t('rooms.deleteConsequence')}
        answer={t('rooms.delete')}
        onConfirm={() =>
          attempt(deleteRecord('room', room).then(() => navigate({ screen: 'rooms' }, { replace: true })))
        }
      >
        <Button look="quiet">{t('rooms.delete')}</Button>
      </Confirm>
      <Button icon={ArchiveRestore} onClick={() => attempt(updateRecord('room', room, { isArchived: false }))}>
        {t('rooms.restore')}
      </Button>
    </div>
  )
  return <Banner status="paused" title={t('rooms.isArchived')} action={action} />
}
