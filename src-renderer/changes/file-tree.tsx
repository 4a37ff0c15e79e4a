import { useVirtualizer } from '@tanstack/react-virtual'
import { clsx } from 'clsx'
import { ChevronRight, MessageSquare } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef, useState } from 'react'
import { LineCounts } from '../components/line-counts.tsx'
import { useText } from '../text/use-text.ts'
import { useComments } from './comments.ts'
import { FileIcon } from './file-icon.tsx'
import { type TreeRow, withoutClosed } from './tree.ts'
import type { Scope } from './use-changes.ts'

const ROW_HEIGHT = 26
const INDENT = 12

interface FileTreeProps {
  scope: Scope
  tree: TreeRow[]
  current?: string
  /** With `enter`, the person wants to go on in that file's diff. */
  onChoose: (row: TreeRow, enter?: boolean) => void
}

export function FileTree({ scope, tree, current, onChoose }: FileTreeProps): ReactNode {
  const { t } = useText()
  const id = useId()
  const scroller = useRef<HTMLDivElement>(null)
  const commented = new Set(useComments(scope).map(({ path }) => path))
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set())
  const rows = useMemo(() => withoutClosed(tree, closed), [tree, closed])
  const at = Math.max(
    0,
    rows.findLastIndex(({ path, file }) => (file ? path === current : current?.startsWith(path))),
  )
  // oxlint-disable-next-line react/incompatible-library -- a warning for the React Compiler, which is not in use
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    paddingStart: 4,
    paddingEnd: 4,
  })
  useEffect(() => list.scrollToIndex(at), [list, at])
  const items = list.getVirtualItems()

  const toggle = ({ path }: TreeRow): void => setClosed(closed.symmetricDifference(new Set([path])))
  const onKeyDown = (event: KeyboardEvent): void => {
    const row = rows[at]
    if (!row) return
    const go = (index: number): void => onChoose(rows[index] ?? row)
    const isOpen = !row.file && !closed.has(row.path)
    const actions: Partial<Record<string, () => void>> = {
      ArrowDown: () => go(at + 1),
      ArrowUp: () => go(at - 1),
      Home: () => go(0),
      End: () => go(rows.length - 1),
      ArrowRight: () => (closed.has(row.path) ? toggle(row) : isOpen && go(at + 1)),
      ArrowLeft: () => (isOpen ? toggle(row) : go(rows.slice(0, at).findLastIndex(({ depth }) => depth < row.depth))),
      Enter: () => (row.file ? onChoose(row, true) : toggle(row)),
    }
    if (actions[event.key]) event.preventDefault()
    actions[event.key]?.()
  }

  return (
    <div
      ref={scroller}
      role="tree"
      tabIndex={0}
      aria-label={t('changes.tree')}
      aria-activedescendant={items.some(({ index }) => index === at) ? `${id}-${at}` : undefined}
      onKeyDown={onKeyDown}
      className="group w-[clamp(13rem,24%,20rem)] shrink-0 overflow-y-auto border-r px-1.5 text-small outline-none @max-2xl:hidden"
    >
      <div className="relative" style={{ height: list.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const row = rows[index]
          if (!row) return null
          const { path, name, depth, file, count } = row
          return (
            // The tree hears the keys for its rows.
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus
            <div
              key={path}
              id={`${id}-${index}`}
              role="treeitem"
              aria-level={depth + 1}
              aria-selected={index === at}
              aria-expanded={file ? undefined : !closed.has(path)}
              title={path}
              onClick={() => (file ? onChoose(row) : toggle(row))}
              style={{ top: start, height: ROW_HEIGHT, paddingLeft: 6 + depth * INDENT }}
              className="absolute inset-x-0 flex cursor-pointer items-center gap-1.5 rounded-md pr-2 outline-active -outline-offset-2 hover:bg-shade aria-selected:bg-hover group-focus-visible:aria-selected:outline-2"
            >
              {file ? (
                <FileIcon status={file.status} />
              ) : (
                <ChevronRight aria-hidden className={clsx('text-muted', !closed.has(path) && 'rotate-90')} />
              )}
              <span className="grow truncate">{name}</span>
              {commented.has(path) && <MessageSquare aria-hidden className="text-active" />}
              {!file && <span className="text-muted tabular-nums">{count}</span>}
              {file && file.added + file.removed > 0 && <LineCounts changes={[file]} />}
            </div>
          )
        })}
      </div>
    </div>
  )
}
