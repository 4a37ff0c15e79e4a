import { type RefObject, useRef } from 'react'
import type { Refusal } from '#shared/problem.ts'
import { useShortcut } from '../state/shortcuts.ts'
import { useUnsentText } from '../state/unsent-text.ts'
import { useAction } from '../state/use-action.ts'

export interface Sending {
  field: RefObject<HTMLTextAreaElement | null>
  draft: string
  setDraft: (text: string) => void
  isEmpty: boolean
  send: () => void
  refusal?: Refusal
}

/** What a composer does. Unsent words are kept under `draftKey`. */
export function useSending(draftKey: string, deliver: (words: string) => Promise<unknown>): Sending {
  const field = useRef<HTMLTextAreaElement>(null)
  const [draft, setDraft] = useUnsentText(draftKey)
  // Cleared at once, so that the next message can be typed, and put back if this one did not go.
  const { start, refusal } = useAction(async (words: string) => {
    setDraft('')
    await deliver(words).catch((error: unknown) => {
      setDraft([words, field.current?.value].filter(Boolean).join('\n'))
      throw error
    })
  })
  useShortcut('message', () => field.current?.focus())
  const isEmpty = draft.trim() === ''
  const send = (): void => {
    if (!isEmpty) start(draft)
    field.current?.focus()
  }
  return { field, draft, setDraft, isEmpty, send, refusal }
}
