import { ChevronDown, ChevronUp } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react'
import type { ConversationMessage } from '#shared/conversation.ts'
import { IconButton } from '../../components/button.tsx'
import { isComposing } from '../../components/ime.ts'
import { useText } from '../../text/use-text.ts'

interface FindBoxProps {
  messages: ConversationMessage[]
  /** Of the message that is shown. */
  position?: number
  onFind: (position: number) => void
}

function positionsOf(wanted: string, messages: ConversationMessage[]): number[] {
  const needle = wanted.trim().toLowerCase()
  return needle ? messages.flatMap(({ text }, index) => (text.toLowerCase().includes(needle) ? index : [])) : []
}

export function FindBox({ messages, position = -1, onFind }: FindBoxProps): ReactNode {
  const { t } = useText()
  const [wanted, setWanted] = useState('')
  const found = useMemo(() => positionsOf(wanted, messages), [wanted, messages])
  const go = (next: number | undefined): void => (next === undefined ? undefined : onFind(next))
  const forward = (): void => go(found.find((one) => one > position) ?? found[0])
  const back = (): void => go(found.findLast((one) => one < position) ?? found.at(-1))
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && !isComposing(event.nativeEvent)) (event.shiftKey ? back : forward)()
  }
  return (
    <div className="flex min-w-0 grow items-center gap-1">
      <input
        aria-label={t('sessions.find')}
        placeholder={t('sessions.find')}
        value={wanted}
        onChange={({ target: { value } }) => {
          setWanted(value)
          go(positionsOf(value, messages)[0])
        }}
        onKeyDown={onKeyDown}
        className="field h-7 w-full max-w-56 min-w-0 text-small"
      />
      {wanted.trim() && (
        <>
          <output className="shrink-0 tabular-nums">
            {found.indexOf(position) + 1}/{found.length}
          </output>
          <IconButton icon={ChevronUp} label={t('sessions.previous')} disabled={found.length === 0} onClick={back} />
          <IconButton icon={ChevronDown} label={t('sessions.next')} disabled={found.length === 0} onClick={forward} />
        </>
      )}
    </div>
  )
}
