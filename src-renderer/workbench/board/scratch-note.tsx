// A scope's free note. It saves by itself, and when two windows have written in it, both texts are kept.
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react'
import { mergeNotes } from '#shared/workbench/merge-notes.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { Button } from '../../components/button.tsx'
import { Problems } from '../../components/problems.tsx'
import { call } from '../../engine/connection.ts'
import { updateRecord } from '../../state/records.ts'
import { useRecordEdit } from '../../state/use-record-edit.ts'
import { useText } from '../../text/use-text.ts'
import { GroupHeading } from './list-parts.tsx'
import { useBoard, useLatest } from './use-board.ts'

const PAUSE_MS = 400

export function ScratchNote({ scope, name }: { scope: string; name: string }): ReactNode {
  const { value, refusal } = useBoard('openNote', { scope })
  return value ? <NoteEditor opened={value} name={name} /> : <Problems refusal={refusal} />
}

/** Unless `sent` is what got stored, `text` stays among the unsaved edits, and is merged when the note is next opened. */
async function saveAfter(scope: string, sent: string, text: string): Promise<void> {
  const stored = await call('openNote', { scope })
  if (stored.text === sent) await updateRecord('note', stored, { text })
}

function NoteEditor({ opened, name }: { opened: Stored<'note'>; name: string }): ReactNode {
  const { t } = useText()
  const note = useLatest('note', opened)
  const edit = useRecordEdit('note', note)
  const { value, isDirty, busy, refusal } = edit
  const isClashing = edit.clashes.length > 0
  const sent = useRef(note.text)
  const save = (): void => {
    if (busy) return
    sent.current = value.text
    edit.save()
  }
  const saveByItself = useEffectEvent(save)
  const keepBoth = useEffectEvent(() => {
    edit.settle('mine')
    edit.set({ text: mergeNotes(note.text, value.text) })
  })
  useEffect(() => (isClashing ? keepBoth() : undefined), [isClashing])
  const isDue = isDirty && !busy && !refusal
  useEffect(() => {
    const timer = isDue ? setTimeout(() => saveByItself(), PAUSE_MS) : undefined
    return () => clearTimeout(timer)
  }, [isDue, value.text])
  // Nothing will be here to send what was typed during the save under way, so it goes in line behind that.
  const leave = useEffectEvent(() =>
    busy ? void saveAfter(note.id, sent.current, value.text).catch(() => {}) : edit.save(),
  )
  useEffect(() => () => leave(), [])

  const title = t('board.note.title', { name })
  return (
    <section className="space-y-1.5">
      <div className="flex justify-between gap-2">
        <GroupHeading title={title} />
        <output className="shrink-0 text-small text-muted">
          {isDirty ? t('board.note.unsaved') : note.text && t('board.note.saved')}
        </output>
      </div>
      <textarea
        aria-label={title}
        placeholder={t('board.note.hint')}
        value={value.text}
        onChange={(event) => edit.set({ text: event.target.value })}
        onBlur={save}
        className="field block h-80 w-full py-2"
      />
      <Problems refusal={refusal}>
        <Button onClick={save}>{t('records.save')}</Button>
      </Problems>
    </section>
  )
}
