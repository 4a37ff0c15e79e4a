import { useVirtualizer } from '@tanstack/react-virtual'
import { clsx } from 'clsx'
import { SearchX } from 'lucide-react'
import { type ReactNode, useDeferredValue, useEffect, useMemo, useRef, useState } from 'react'
import type { Run } from '#shared/run/run.ts'
import { EmptyState } from '../components/layout.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { openTask } from '../state/navigation.ts'
import { useText } from '../text/use-text.ts'
import { type Entry, ENTRY_KINDS } from './log.ts'
import { formatClock, formatDateAndClock, wordsOf } from './words.ts'

const ROW_HEIGHT = 26
const NO_FILTER = { words: '', task: '', member: '', kind: '' }

interface LogViewProps {
  run: Run
  entries: Entry[]
  /** The number of events replayed, while the past is shown. */
  past?: number
  onReplay: (count: number) => void
  className?: string
}

export function LogView({ run, entries, className, ...replay }: LogViewProps): ReactNode {
  const text = useText()
  const { t } = text
  const [filter, setFilter] = useState(NO_FILTER)
  const { words, task, member, kind } = useDeferredValue(filter)
  const shown = useMemo(() => {
    const sought = words.trim().toLowerCase()
    return entries.filter(
      (entry) =>
        (!task || entry.task?.id === task) &&
        (!member || entry.member === member) &&
        (!kind || entry.kind === kind) &&
        (!sought || `${entry.task?.title ?? ''} ${wordsOf(text, entry)}`.toLowerCase().includes(sought)),
    )
  }, [entries, text, words, task, member, kind])

  const choices = useMemo(() => {
    const options = (pairs: [string, string][]): ReactNode =>
      pairs.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))
    return {
      task: options(run.tasks.map(({ id, title }) => [id, title])),
      member: options([...run.members, ...run.formerMembers].map(({ name }) => [name, name])),
      kind: options(ENTRY_KINDS.map((name) => [name, t(`changes.log.kinds.${name}`)])),
    }
  }, [run, t])

  return (
    <section
      aria-label={t('changes.log.label')}
      className={clsx('@container flex min-h-0 min-w-0 flex-col', className)}
    >
      <div className="flex shrink-0 gap-2 px-4 py-2">
        <input
          type="search"
          aria-label={t('changes.log.search')}
          placeholder={t('changes.log.search')}
          value={filter.words}
          onChange={(event) => setFilter({ ...filter, words: event.target.value })}
          className="field max-w-64 min-w-0 flex-1 @max-lg:text-small"
        />
        {(['task', 'member', 'kind'] as const).map((name) => (
          <select
            key={name}
            aria-label={t(`changes.log.by.${name}`)}
            value={filter[name]}
            onChange={(event) => setFilter({ ...filter, [name]: event.target.value })}
            className="field max-w-40 min-w-0 flex-1 truncate @max-lg:px-1 @max-lg:text-small"
          >
            <option value="">{t(`changes.log.all.${name}`)}</option>
            {choices[name]}
          </select>
        ))}
      </div>
      {shown.length > 0 ? (
        <Entries run={run.id} entries={shown} {...replay} />
      ) : (
        <div className="overflow-hidden">
          <EmptyState icon={SearchX} title={t('changes.log.noMatch')} hint={t('changes.log.noMatchHint')} />
        </div>
      )}
    </section>
  )
}

type EntriesProps = Pick<LogViewProps, 'entries' | 'past' | 'onReplay'> & { run: string }

function Entries({ run, entries, past, onReplay }: EntriesProps): ReactNode {
  const text = useText()
  const scroller = useRef<HTMLDivElement>(null)
  // oxlint-disable-next-line react/incompatible-library -- a warning for the React Compiler, which is not in use
  const list = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
    paddingEnd: 6,
  })
  const reached = entries.findLastIndex(({ count }) => count <= (past ?? Infinity))

  // It follows the newest entry until the person scrolls away from it, and the scrubber always.
  const isAtEnd = useRef(true)
  const last = useRef({ scrollTop: 0, clientHeight: 0 })
  const height = list.scrollRect?.height
  useEffect(() => {
    if (past !== undefined || isAtEnd.current) list.scrollToIndex(Math.max(0, reached), { align: 'center' })
  }, [list, past, reached, height])

  return (
    <div
      ref={scroller}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        if (past !== undefined || scrollHeight - scrollTop - clientHeight < ROW_HEIGHT) isAtEnd.current = true
        // New entries also put the end out of view, but do not move the view up. A taller box does, by itself.
        else if (scrollTop < last.current.scrollTop && clientHeight === last.current.clientHeight)
          isAtEnd.current = false
        last.current = { scrollTop, clientHeight }
      }}
      className="min-h-0 grow overflow-y-auto"
    >
      <ol className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const entry = entries[index]
          if (!entry) return null
          const { event, task, status, count } = entry
          const words = wordsOf(text, entry)
          return (
            <li
              key={index}
              aria-current={count === past}
              style={{ top: start, height: ROW_HEIGHT }}
              className={clsx(
                'absolute inset-x-0 flex items-center gap-2.5 px-4 hover:bg-shade aria-current:bg-active-soft',
                index > reached && 'text-muted',
              )}
            >
              <button
                type="button"
                title={text.t('changes.timeline.replayTo', { time: formatDateAndClock(text, event.at) })}
                onClick={() => onReplay(count)}
                className="shrink-0 text-small text-muted tabular-nums hover:text-active hover:underline"
              >
                {formatClock(event.at)}
              </button>
              <StatusIcon
                status={status}
                className={clsx(status === 'idle' && 'scale-60', index > reached && 'opacity-35')}
              />
              <span className="flex w-[clamp(6.5rem,16%,14rem)] shrink-0">
                {task ? (
                  <button
                    type="button"
                    title={task.title}
                    onClick={() => openTask(run, task.id)}
                    className="truncate font-medium hover:underline"
                  >
                    {task.title}
                  </button>
                ) : (
                  <span className="truncate text-muted">{text.t('changes.timeline.run')}</span>
                )}
              </span>
              <span title={words} className="truncate">
                {words}
              </span>
            </li>
          )
        })}
      </ol>
    </div>
  )
}
