import { ChevronDown, ChevronUp } from 'lucide-react'
import pLimit from 'p-limit'
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useState } from 'react'
import type { ConversationPlace } from '#shared/api/conversations.ts'
import { LONGEST_QUERY } from '#shared/sessions.ts'
import { createLoader } from '../../changes/loader.ts'
import { IconButton } from '../../components/button.tsx'
import { isComposing } from '../../components/ime.ts'
import { call } from '../../engine/connection.ts'
import { useText } from '../../text/use-text.ts'

interface FindBoxProps {
  place: ConversationPlace
  /** Of the message that is shown. */
  position?: number
  onFind: (position: number) => void
}

interface Query {
  text: string
  /** The message to go on from, backwards if `isBack`. */
  after: number
  isBack?: boolean
}

// One search at a time: what was typed over before its turn is never searched for.
const useFound = createLoader(pLimit(1), async (query: Query, place: ConversationPlace) => ({
  query,
  positions: query.text ? await call('findMessages', { place, text: query.text }) : [],
}))

export function FindBox({ place, position = -1, onFind }: FindBoxProps): ReactNode {
  const { t, say } = useText()
  const [wanted, setWanted] = useState('')
  const [query, setQuery] = useState<Query>({ text: '', after: -1 })
  const { value, refusal } = useFound(query, place)
  const found = value?.positions ?? []
  const isFresh = value?.query === query
  const go = ({ after, isBack }: Query): void => {
    const next = isBack
      ? (found.findLast((one) => one < after) ?? found.at(-1))
      : (found.find((one) => one > after) ?? found[0])
    if (next !== undefined) onFind(next)
  }
  const showFound = useEffectEvent(() => go(query))
  useEffect(() => (isFresh ? showFound() : undefined), [isFresh])
  // Past the last match it searches again, since the conversation may have grown.
  const forward = (): void => {
    const onward = { text: query.text, after: position }
    if (isFresh) (found.some((one) => one > position) ? go : setQuery)(onward)
  }
  const back = (): void => go({ text: query.text, after: position, isBack: true })
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && !isComposing(event.nativeEvent)) (event.shiftKey ? back : forward)()
  }
  return (
    <div className="mr-1.5 flex min-w-0 grow items-center gap-0.5">
      <input
        aria-label={t('sessions.find')}
        placeholder={t('sessions.find')}
        value={wanted}
        maxLength={LONGEST_QUERY}
        onChange={({ target: { value: typed } }) => {
          setWanted(typed)
          setQuery({ text: typed.trim(), after: -1 })
        }}
        onKeyDown={onKeyDown}
        className="field h-7 w-full max-w-56 min-w-0 text-small"
      />
      {wanted.trim() && (
        <>
          <output className="ml-1 max-w-40 shrink-0 truncate tabular-nums">
            {refusal?.problems.map(({ message }) => say(message)).join(' ') ??
              (isFresh ? `${found.indexOf(position) + 1}/${found.length}` : '…')}
          </output>
          <IconButton icon={ChevronUp} label={t('sessions.previous')} disabled={found.length === 0} onClick={back} />
          <IconButton icon={ChevronDown} label={t('sessions.next')} disabled={found.length === 0} onClick={forward} />
        </>
      )}
    </div>
  )
}
