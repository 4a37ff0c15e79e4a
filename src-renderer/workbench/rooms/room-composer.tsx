import { X } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import type { Stored } from '#shared/workbench/records.ts'
import { admit, type Company } from '#shared/workbench/room-admission.ts'
import { excerptOf, type RoomPost } from '#shared/workbench/rooms.ts'
import { Button, IconButton } from '../../components/button.tsx'
import { Problems } from '../../components/problems.tsx'
import { call } from '../../engine/connection.ts'
import { useSending } from '../../room/use-sending.ts'
import { useText } from '../../text/use-text.ts'
import { Quote } from './lasting-post.tsx'
import { MentionBox } from './mention-box.tsx'

interface RoomComposerProps {
  room: Stored<'room'>
  company: Company
  replyTo?: RoomPost
  onDropReply: () => void
  onSent: () => void
}

/** It says whom the post will wake before it is sent, so a misspelt name is seen at once. */
export function RoomComposer({ room, company, replyTo, onDropReply, onSent }: RoomComposerProps): ReactNode {
  const { t } = useText()
  // If only the engine's answer was lost, sending the same words again posts nothing twice.
  const unconfirmed = useRef<{ text: string; key: string }>(undefined)
  const sending = useSending(`lasting room ${room.id}`, async (text) => {
    const key = unconfirmed.current?.text === text ? unconfirmed.current.key : crypto.randomUUID()
    unconfirmed.current = undefined
    await call('postToRoom', { room: room.id, text, key, replyTo: replyTo?.seq }).catch((error: unknown) => {
      unconfirmed.current = { text, key }
      throw error
    })
    onSent()
  })
  const { field, draft, isEmpty, send, refusal } = sending
  useEffect(() => {
    if (replyTo) field.current?.focus()
  }, [field, replyTo])

  const admissions = admit(company, { text: draft, repliesTo: replyTo?.author?.id })
  const woken = admissions.flatMap(({ member, bar }) => (bar ? [] : member.name))
  const forecast = [
    woken.length > 0 && t('rooms.composer.wakes', { names: woken }),
    ...admissions.map(({ member, bar }) => bar && t(`rooms.bar.${bar}`, { name: member.name })),
  ].filter(Boolean)
  const names = company.present.map(({ name, role }) => ({ name, hint: role }))
  const everyone = { name: t('rooms.composer.everyone'), hint: t('rooms.composer.everyoneHint') }
  return (
    <div className="space-y-1">
      <Problems refusal={refusal} />
      {replyTo && (
        <div className="flex items-center justify-between gap-2">
          <Quote author={replyTo.author} excerpt={excerptOf(replyTo.text)} />
          <IconButton icon={X} label={t('rooms.composer.dropReply')} onClick={onDropReply} />
        </div>
      )}
      <div className="flex items-end gap-2">
        <MentionBox
          label={t('rooms.composer.label', { room: room.name })}
          sending={sending}
          names={names.length > 1 ? [...names, everyone] : names}
          onEscape={replyTo && onDropReply}
        />
        <Button look="primary" disabled={isEmpty} onClick={send}>
          {t('ui.message.send')}
        </Button>
      </div>
      <p className="min-h-[1lh] text-small text-muted">
        {!isEmpty && (forecast.join(' ') || t('rooms.composer.wakesNobody'))}
      </p>
    </div>
  )
}
