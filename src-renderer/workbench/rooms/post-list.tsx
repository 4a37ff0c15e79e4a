// Draws only the posts in view. Their numbers have no gaps, so the scrollbar spans the whole log and any page can be read.
import { useVirtualizer } from '@tanstack/react-virtual'
import { ArrowDown } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react'
import type { RoomPost } from '#shared/workbench/rooms.ts'
import { Button } from '../../components/button.tsx'
import { Problems } from '../../components/problems.tsx'
import { useIdleValue } from '../../state/idle.ts'
import { useText } from '../../text/use-text.ts'
import { markSeen, usePosts } from './use-room.ts'

const USUAL_ROW_HEIGHT = 80
const NEAR_END = 24
const READ_AHEAD = 25

interface PostListProps {
  room: string
  latest: RoomPost[]
  /** The post to scroll to, or else the end. Each new object scrolls again. */
  sought: { seq?: number }
  children: (post: RoomPost) => ReactNode
}

export function PostList({ room, latest, sought, children }: PostListProps): ReactNode {
  const { t } = useText()
  const end = latest.at(-1)?.seq ?? 0
  const scroller = useRef<HTMLDivElement>(null)
  const lastTop = useRef(0)
  const [isFollowing, setFollowing] = useState(!sought.seq)
  // oxlint-disable-next-line react/incompatible-library -- a warning for the React Compiler, which is not in use
  const list = useVirtualizer({
    count: end,
    getScrollElement: () => scroller.current,
    estimateSize: () => USUAL_ROW_HEIGHT,
    initialOffset: () => USUAL_ROW_HEIGHT * (sought.seq ?? end),
    overscan: useIdleValue(3, 0),
    paddingStart: 8,
    paddingEnd: 8,
  })
  const rows = list.getVirtualItems()
  const [first, last] = [rows[0]?.index ?? end, rows.at(-1)?.index ?? 0]
  const { postAt, refusal } = usePosts(room, latest, Math.max(1, first - READ_AHEAD), Math.min(end, last + READ_AHEAD))
  const [height, sight] = [list.getTotalSize(), list.scrollRect?.height]

  useLayoutEffect(() => {
    if (isFollowing) scroller.current?.scrollTo({ top: height })
  }, [isFollowing, height, sight])
  useLayoutEffect(() => {
    setFollowing(!sought.seq)
    if (sought.seq) list.scrollToIndex(sought.seq - 1, { align: 'center' })
  }, [list, sought])
  useEffect(() => {
    if (isFollowing || last === end - 1) markSeen(room, end)
  }, [room, isFollowing, last, end])

  const noteScroll = ({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void => {
    if (scrollHeight - scrollTop - clientHeight < NEAR_END) setFollowing(true)
    else if (scrollTop < lastTop.current) setFollowing(false)
    lastTop.current = scrollTop
  }
  // The browser's own animation would be cut short by each row that it measures on the way.
  const goToEdge = (event: KeyboardEvent): void => {
    if (event.key !== 'Home' && event.key !== 'End') return
    event.preventDefault()
    setFollowing(event.key === 'End')
    if (event.key === 'Home') list.scrollToOffset(0)
  }
  return (
    <div className="relative min-h-0 grow">
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions */}
      <div
        ref={scroller}
        role="log"
        // Rows come and go as it scrolls, which is no news.
        aria-live={isFollowing ? 'polite' : 'off'}
        aria-label={t('rooms.log')}
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
        tabIndex={0}
        onKeyDown={goToEdge}
        onScroll={(event) => noteScroll(event.currentTarget)}
        className="h-full overflow-y-auto -outline-offset-2 [overflow-anchor:none]"
      >
        <div className="relative mx-auto max-w-4xl" style={{ height }}>
          {rows.map(({ index, start, size }) => {
            const post = postAt(index + 1)
            return (
              <article
                key={index}
                ref={list.measureElement}
                data-index={index}
                aria-busy={!post}
                className="absolute inset-x-1.5"
                style={{ top: start, height: post ? undefined : size }}
              >
                {post && children(post)}
              </article>
            )
          })}
        </div>
      </div>
      <div className="absolute inset-x-4 top-2">
        <Problems refusal={refusal} />
      </div>
      {!isFollowing && last < end - 1 && (
        <Button icon={ArrowDown} className="absolute right-4 bottom-3 shadow-md" onClick={() => setFollowing(true)}>
          {t('conversation.latest')}
        </Button>
      )}
    </div>
  )
}
