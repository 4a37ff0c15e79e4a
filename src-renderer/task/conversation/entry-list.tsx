// Draws only the rows in view, and follows the end of the conversation unless the reader has scrolled away from it.
import { useVirtualizer } from '@tanstack/react-virtual'
import { clsx } from 'clsx'
import { ArrowDown } from 'lucide-react'
import { type ReactNode, useCallback, useLayoutEffect, useMemo, useRef, useState } from 'react'
import { Button } from '../../components/button.tsx'
import { useText } from '../../text/use-text.ts'
import { type Entry, keysTo, type Sought, type Step } from './entries.ts'
import { EntryRow, type Owner } from './entry-row.tsx'
import { StepRow } from './step-row.tsx'

const NEAR_END = 24

interface EntryListProps {
  entries: Entry[]
  owner?: Owner
  /** Paths are shown relative to it. */
  folder?: string
  /** The list opens there, instead of at its end. */
  sought?: Sought
  showsSteps: boolean
}

export function EntryList({ entries, owner, folder, sought, showsSteps }: EntryListProps): ReactNode {
  const { t } = useText()
  const scroller = useRef<HTMLElement>(null)
  const lastTop = useRef(0)
  const [soughtKeys] = useState(() => (sought ? keysTo(entries, sought) : []))
  const soughtKey = soughtKeys.at(-1)
  const [isFollowing, setFollowing] = useState(soughtKey === undefined)
  // Held here, because a row that scrolls out of view is unmounted.
  const [toggled, setToggled] = useState<ReadonlySet<string>>(() => new Set(showsSteps ? [] : soughtKeys.slice(0, -1)))
  const rows = useMemo(
    () =>
      entries.flatMap((entry): (Entry | Step)[] =>
        entry.kind === 'steps' && toggled.has(entry.key) !== showsSteps ? [entry, ...entry.steps] : [entry],
      ),
    [entries, toggled, showsSteps],
  )
  // oxlint-disable-next-line react/incompatible-library -- a warning for the React Compiler, which is not in use
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    estimateSize: () => 56,
    overscan: 8,
    paddingStart: 8,
    paddingEnd: 12,
    scrollPaddingStart: 64,
  })
  const height = list.getTotalSize()
  useLayoutEffect(() => {
    if (isFollowing) scroller.current?.scrollTo({ top: height })
  }, [isFollowing, height])
  const [soughtRow] = useState(() => rows.findIndex(({ key }) => key === soughtKey))
  useLayoutEffect(() => {
    if (soughtRow >= 0) list.scrollToIndex(soughtRow, { align: 'start' })
  }, [list, soughtRow])

  const noteScroll = ({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void => {
    if (scrollHeight - scrollTop - clientHeight < NEAR_END) setFollowing(true)
    else if (scrollTop < lastTop.current) setFollowing(false)
    lastTop.current = scrollTop
  }
  const toggle = (key: string): void => {
    // What was just opened is to be read from its top.
    setFollowing(false)
    setToggled(toggled.symmetricDifference(new Set([key])))
  }
  const hasMoreBelow = height - (list.scrollOffset ?? 0) - (list.scrollRect?.height ?? 0) > NEAR_END

  return (
    <div className="relative min-h-0 grow">
      <section
        ref={scroller}
        aria-label={t('ui.task.tab.conversation')}
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
        tabIndex={0}
        onScroll={(event) => noteScroll(event.currentTarget)}
        className="h-full overflow-y-auto -outline-offset-2 [overflow-anchor:none]"
      >
        <div className="relative mx-auto max-w-4xl" style={{ height }}>
          {list.getVirtualItems().map(({ index, key, start }) => {
            const row = rows[index]
            if (!row) return null
            const startsOpen = 'kind' in row && (row.kind === 'steps' ? showsSteps : row.key === soughtKey)
            const fold = { toggled: toggled.has(row.key) !== startsOpen, onToggle: () => toggle(row.key) }
            return (
              <div
                key={key}
                ref={list.measureElement}
                data-index={index}
                aria-current={row.key === soughtKey || undefined}
                className={clsx('absolute inset-x-0 px-4 py-1', row.key === soughtKey && 'bg-needs-soft')}
                style={{ top: start }}
              >
                {'kind' in row ? (
                  <EntryRow owner={owner} entry={row} {...fold} />
                ) : (
                  <StepRow step={row} lane={folder} isSought={row.key === soughtKey} {...fold} />
                )}
              </div>
            )
          })}
        </div>
      </section>
      {!isFollowing && hasMoreBelow && (
        <Button icon={ArrowDown} className="absolute right-4 bottom-3 shadow-md" onClick={() => setFollowing(true)}>
          {t('conversation.latest')}
        </Button>
      )}
    </div>
  )
}
