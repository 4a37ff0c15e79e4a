// Draws only the rows in view, and follows the end of the conversation unless the reader has scrolled away from it.
import { useVirtualizer } from '@tanstack/react-virtual'
import { clsx } from 'clsx'
import { ArrowDown } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useCallback, useLayoutEffect, useMemo, useRef, useState } from 'react'
import { Button } from '../../components/button.tsx'
import { useIdleValue } from '../../state/idle.ts'
import { useText } from '../../text/use-text.ts'
import { type Entry, keysTo, type Step } from './entries.ts'
import { EntryRow } from './entry-row.tsx'
import type { Owner } from './owner.ts'
import { StepRow } from './step-row.tsx'
import type { Held, Reading } from './use-excerpt.ts'

const NEAR_END = 24
const USUAL_ROW_HEIGHT = 56
const MORE_BUTTON_HEIGHT = 44

interface EntryListProps {
  reading: Reading & { held: Held }
  entries: Entry[]
  owner?: Owner
  /** Paths are shown relative to it. */
  folder?: string
  showsSteps: boolean
}

/** Mount it afresh for each jump. */
export function EntryList({ reading, entries, owner, folder, showsSteps }: EntryListProps): ReactNode {
  const { held, jumpTo, showEarlier, showLater } = reading
  const { target, hasLater } = held
  const hasEarlier = held.from > 0
  const { t } = useText()
  const scroller = useRef<HTMLElement>(null)
  const lastTop = useRef(0)
  const [soughtKeys] = useState(() => (typeof target === 'number' ? keysTo(entries, target) : []))
  const soughtKey = soughtKeys.at(-1)
  const [isFollowing, setFollowing] = useState(target === 'end')
  // Held here, because a row that scrolls out of view is unmounted.
  const [toggled, setToggled] = useState<ReadonlySet<string>>(() => new Set(showsSteps ? [] : soughtKeys.slice(0, -1)))
  const [toggledUnder, setToggledUnder] = useState(showsSteps)
  if (toggledUnder !== showsSteps) {
    setToggledUnder(showsSteps)
    setToggled(new Set(showsSteps ? [] : soughtKeys.slice(0, -1)))
  }
  const rows = useMemo(
    () =>
      entries.flatMap((entry): (Entry | Step)[] =>
        entry.kind === 'steps' && toggled.has(entry.key) !== showsSteps ? [entry, ...entry.steps] : [entry],
      ),
    [entries, toggled, showsSteps],
  )
  const [soughtRow] = useState(() => rows.findIndex(({ key }) => key === soughtKey))
  // oxlint-disable-next-line react/incompatible-library -- a warning for the React Compiler, which is not in use
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    estimateSize: () => USUAL_ROW_HEIGHT,
    initialOffset: () => USUAL_ROW_HEIGHT * (target === 'end' ? rows.length : Math.max(0, soughtRow)),
    overscan: useIdleValue(8, 0),
    // Keeps the rows in view where they are when earlier ones arrive.
    anchorTo: 'end',
    scrollEndThreshold: -1,
    // A glimpse gets its button once the log has been counted.
    paddingStart: hasEarlier || held.edition === null ? MORE_BUTTON_HEIGHT : 8,
    paddingEnd: hasLater ? MORE_BUTTON_HEIGHT : 12,
    scrollPaddingStart: 64,
  })
  const [height, sight] = [list.getTotalSize(), list.scrollRect?.height]
  useLayoutEffect(() => {
    if (isFollowing) scroller.current?.scrollTo({ top: height })
  }, [isFollowing, height, sight])
  useLayoutEffect(() => {
    if (soughtRow >= 0) list.scrollToIndex(soughtRow, { align: 'start' })
  }, [list, soughtRow])

  // A jump to an edge replaces the list that had the focus.
  const takesFocus = held.jump > 0 && typeof target === 'string'
  useLayoutEffect(() => {
    if (takesFocus && document.activeElement === document.body) scroller.current?.focus({ preventScroll: true })
  }, [takesFocus])

  const noteScroll = ({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void => {
    const below = scrollHeight - scrollTop - clientHeight
    const isUpward = scrollTop < lastTop.current
    if (below < NEAR_END) setFollowing(!hasLater)
    else if (isUpward) setFollowing(false)
    if (isUpward && hasEarlier && scrollTop < 2 * clientHeight) showEarlier()
    if (!isUpward && hasLater && below < 2 * clientHeight) showLater()
    lastTop.current = scrollTop
  }
  const goToEnd = (): void => (hasLater ? jumpTo('end') : setFollowing(true))
  const goToStart = (): void => {
    if (hasEarlier) return jumpTo('start')
    setFollowing(false)
    list.scrollToOffset(0)
  }
  // The browser's own animation would be cut short by each row that it measures on the way.
  const goToEdge = (event: KeyboardEvent): void => {
    const go = { Home: goToStart, End: goToEnd }[event.key]
    if (!go || event.target !== event.currentTarget) return
    event.preventDefault()
    go()
  }
  const toggle = (key: string): void => {
    // What was just opened is to be read from its top.
    setFollowing(false)
    setToggled(toggled.symmetricDifference(new Set([key])))
  }
  const hasMoreBelow = hasLater || height - (list.scrollOffset ?? 0) - (sight ?? 0) > NEAR_END

  return (
    <div className="relative min-h-0 grow">
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions */}
      <section
        ref={scroller}
        aria-label={t('ui.task.tab.conversation')}
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
        tabIndex={0}
        onKeyDown={goToEdge}
        onScroll={(event) => noteScroll(event.currentTarget)}
        className="h-full overflow-y-auto -outline-offset-2 [overflow-anchor:none]"
      >
        <div className="relative mx-auto max-w-4xl" style={{ height }}>
          {hasEarlier && (
            <Button
              look="quiet"
              className="absolute inset-x-4 top-1.5"
              onClick={() => {
                setFollowing(false)
                showEarlier()
              }}
            >
              {t('conversation.earlier')}
            </Button>
          )}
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
          {hasLater && (
            <Button look="quiet" className="absolute inset-x-4 bottom-1.5" onClick={showLater}>
              {t('conversation.later')}
            </Button>
          )}
        </div>
      </section>
      {!isFollowing && hasMoreBelow && (
        <Button icon={ArrowDown} className="absolute right-4 bottom-3 shadow-md" onClick={goToEnd}>
          {t('conversation.latest')}
        </Button>
      )}
    </div>
  )
}
