import { Pencil, Trash2 } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useRef } from 'react'
import { Button, IconButton } from '../components/button.tsx'
import { Form } from '../components/form.tsx'
import { isComposing } from '../components/ime.ts'
import { useText } from '../text/use-text.ts'
import { claimFocus, type Comment, forget, openEditor, settle, typeInto, wordsOf } from './comments.ts'

interface CommentCardProps {
  comment: Comment
  /** Says which line is meant, where the card is not under it. */
  children?: ReactNode
}

export function CommentCard({ comment, children }: CommentCardProps): ReactNode {
  const { t } = useText()
  const card = useRef<HTMLDivElement>(null)
  // The control that has the focus is about to go, so the focus returns to the line, or else to the list.
  const leave = (act: () => void): void => {
    const line = card.current?.closest('[data-row]')?.querySelector<HTMLElement>('[data-line]')
    ;(line ?? card.current?.closest<HTMLElement>('[tabindex]'))?.focus({ preventScroll: true })
    act()
  }
  return (
    <div ref={card} className="max-w-2xl space-y-1 rounded-lg border border-edge bg-card p-2 font-sans text-body">
      {children}
      {comment.draft === undefined ? (
        <div className="flex items-start gap-1">
          <p className="min-w-0 grow px-1 py-1 whitespace-pre-wrap">{comment.text}</p>
          <IconButton icon={Pencil} label={t('changes.comment.edit')} onClick={() => openEditor(comment)} />
          <IconButton
            icon={Trash2}
            label={t('changes.comment.delete')}
            onClick={() => leave(() => forget([comment]))}
          />
        </div>
      ) : (
        <Editor comment={comment} onClose={(text) => leave(() => settle(comment, text))} />
      )}
    </div>
  )
}

function Editor({ comment, onClose }: { comment: Comment; onClose: (text: string) => void }): ReactNode {
  const { t } = useText()
  const save = (): void => onClose(wordsOf(comment))
  const cancel = (): void => onClose(comment.text)
  const onKeyDown = (event: KeyboardEvent): void => {
    const act = event.key === 'Escape' ? cancel : event.key === 'Enter' && !event.shiftKey ? save : undefined
    if (!act || isComposing(event.nativeEvent)) return
    event.preventDefault()
    act()
  }
  const focusIfOpened = (field: HTMLTextAreaElement | null): void => {
    if (!field || !claimFocus(comment.id)) return
    field.focus()
    field.setSelectionRange(field.value.length, field.value.length)
    field.form?.scrollIntoView({ block: 'nearest' })
  }
  return (
    <Form onSubmit={save} className="scroll-mb-4 space-y-2">
      <textarea
        ref={focusIfOpened}
        aria-label={t('changes.comment.field')}
        placeholder={t('changes.comment.placeholder')}
        value={comment.draft}
        onChange={(event) => typeInto(comment, event.target.value)}
        onKeyDown={onKeyDown}
        className="field block field-sizing-content min-h-14 w-full resize-none py-1.5"
      />
      <div className="flex items-center justify-end gap-2">
        <span className="grow px-1 text-small text-muted @max-md:hidden">{t('changes.comment.keys')}</span>
        <Button onClick={cancel}>{t('ui.common.cancel')}</Button>
        <Button type="submit" look="primary" disabled={!wordsOf(comment)}>
          {t('changes.comment.save')}
        </Button>
      </div>
    </Form>
  )
}
