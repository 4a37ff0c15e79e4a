// A text box that completes mentions. Keys that belong to an input method are left to it.
import { clsx } from 'clsx'
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react'
import { flushSync } from 'react-dom'
import { foldName } from '#shared/text.ts'
import { mentionBegun } from '#shared/workbench/room-mentions.ts'
import { isComposing } from '../../components/ime.ts'
import { TextBox } from '../../components/text-box.tsx'
import type { Sending } from '../../room/use-sending.ts'
import { useText } from '../../text/use-text.ts'

const MOST_OFFERED = 8

interface MentionBoxProps {
  label: string
  sending: Sending
  names: { name: string; hint: string }[]
  onEscape?: () => void
}

export function MentionBox({ label, sending, names, onEscape }: MentionBoxProps): ReactNode {
  const { t } = useText()
  const { field, draft, setDraft, send } = sending
  const listId = useId()
  /** Absent while the field has no focus. */
  const [caret, setCaret] = useState<number>()
  const [step, setStep] = useState(0)
  /** The text up to the caret when the list was last closed. */
  const [closedAt, setClosedAt] = useState<string>()
  const before = draft.slice(0, caret ?? 0)
  const begun = before === closedAt ? undefined : mentionBegun(before)
  const placeIn = (name: string): number => (begun ? foldName(name).indexOf(foldName(begun.typed)) : -1)
  const offered = names
    .filter(({ name }) => placeIn(name) >= 0)
    .toSorted((a, b) => placeIn(a.name) - placeIn(b.name) || (begun?.typed ? a.name.length - b.name.length : 0))
    .slice(0, MOST_OFFERED)
  const chosen = offered.at(step % offered.length)

  const complete = (name: string): void => {
    const head = `${draft.slice(0, begun?.start)}@${name} `
    flushSync(() => {
      setDraft(head + draft.slice(caret).replace(/^ /, ''))
      setClosedAt(head)
      setCaret(head.length)
    })
    field.current?.setSelectionRange(head.length, head.length)
  }
  const steer = (event: KeyboardEvent): void => {
    if (!chosen || event.shiftKey || isComposing(event.nativeEvent)) return
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') setStep(step + (event.key === 'ArrowUp' ? -1 : 1))
    else if (event.key === 'Enter' || event.key === 'Tab') complete(chosen.name)
    else if (event.key === 'Escape') setClosedAt(before)
    else return
    event.preventDefault()
    event.stopPropagation()
  }
  const idOf = (index: number): string => `${listId}-${index}`
  return (
    <div className="relative min-w-0 grow" onKeyDownCapture={steer}>
      {chosen && (
        <div
          id={listId}
          // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- a datalist cannot complete part of a text
          role="listbox"
          aria-label={t('rooms.composer.members')}
          className="floating absolute bottom-full mb-1 w-72 max-w-full p-1"
        >
          {offered.map((one, index) => (
            <div
              key={index}
              id={idOf(index)}
              // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role
              role="option"
              tabIndex={-1}
              aria-selected={one === chosen}
              className={clsx(
                'flex cursor-pointer gap-2 rounded-md px-2 py-1 hover:bg-hover',
                one === chosen && 'bg-hover',
              )}
              onMouseDown={(event) => {
                // The field keeps the focus.
                event.preventDefault()
                complete(one.name)
              }}
            >
              <span className="truncate font-medium">{one.name}</span>
              <span className="ml-auto truncate text-muted">{one.hint}</span>
            </div>
          ))}
        </div>
      )}
      <TextBox
        ref={field}
        label={label}
        value={draft}
        aria-autocomplete="list"
        aria-controls={chosen && listId}
        aria-activedescendant={chosen && idOf(offered.indexOf(chosen))}
        onText={(text) => {
          setDraft(text)
          setCaret(field.current?.selectionStart)
          setStep(0)
          if (text === '') setClosedAt(undefined)
        }}
        onSelect={(event) => setCaret(event.currentTarget.selectionStart)}
        onBlur={() => setCaret(undefined)}
        onEnter={send}
        onEscape={onEscape}
      />
    </div>
  )
}
