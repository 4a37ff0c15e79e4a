import { type KeyboardEvent, memo, type ReactNode, type Ref, useImperativeHandle, useRef, useState } from 'react'
import type { FileChange } from '#shared/changes.ts'
import { useText } from '../text/use-text.ts'
import { estimateHeight, FileDiff } from './file-diff.tsx'
import { drawNow, NearView } from './near-view.tsx'
import type { Range } from './use-changes.ts'

const STEPS: Partial<Record<string, number>> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }

export interface DiffListHandle {
  /** With `enter`, the keyboard's focus goes there too. */
  show: (path: string, enter?: boolean) => void
}

interface DiffListProps {
  ref: Ref<DiffListHandle>
  files: FileChange[]
  range: Range
  canComment: boolean
  /** Hears which file is at the top as the person scrolls. */
  onReach: (path: string) => void
}

export const DiffList = memo(function DiffList({ ref, files, range, canComment, onReach }: DiffListProps): ReactNode {
  const { t } = useText()
  const scroller = useRef<HTMLElement>(null)
  /** Where `show` left the view. The last files cannot reach the top, and must stay chosen all the same. */
  const shownAt = useRef<number>(undefined)
  // Layout and paint can then pass over a whole folder. In the tree's order, its files are together.
  const byFolder = Map.groupBy(files, ({ path }) => path.slice(0, path.lastIndexOf('/') + 1))

  useImperativeHandle(ref, () => ({
    show(path, enter) {
      const section = scroller.current?.querySelector<HTMLElement>(`[data-path="${CSS.escape(path)}"]`)
      if (!section) return
      scroller.current?.scrollTo({ top: section.offsetTop })
      shownAt.current = scroller.current?.scrollTop
      drawNow(section)
      if (enter) section.focus({ preventScroll: true })
    },
  }))

  const followScroll = (): void => {
    const top = scroller.current?.scrollTop ?? 0
    if (top === shownAt.current) return
    const topmostIn = (parent?: HTMLElement | null): HTMLElement | undefined =>
      ([...(parent?.children ?? [])] as HTMLElement[]).findLast(({ offsetTop }) => offsetTop <= top + 1)
    const path = topmostIn(topmostIn(scroller.current))?.dataset.path
    if (path !== undefined) onReach(path)
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions
    <section
      ref={scroller}
      data-scroller
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
      tabIndex={0}
      aria-label={t('changes.diff.label')}
      onScroll={followScroll}
      onKeyDown={stepThroughLines}
      className="code-colours @container relative min-w-0 flex-1 overflow-y-auto -outline-offset-2"
    >
      {[...byFolder].map(([folder, inside]) => (
        <div key={folder}>
          {inside.map((file) => (
            <Section key={file.path} file={file} range={range} canComment={canComment} isFirst={file === files[0]} />
          ))}
        </div>
      ))}
    </section>
  )
})

interface SectionProps extends Pick<DiffListProps, 'range' | 'canComment'> {
  file: FileChange
  isFirst: boolean
}

const Section = memo(function Section({ isFirst, ...props }: SectionProps): ReactNode {
  // Held out here, where it outlasts being scrolled away.
  const [open, setOpen] = useState(true)
  return (
    <NearView
      estimate={estimateHeight(props.file)}
      startsNear={isFirst}
      data-path={props.file.path}
      tabIndex={-1}
      className="outline-none"
    >
      <FileDiff {...props} open={open} onToggle={() => setOpen(!open)} />
    </NearView>
  )
})

/** From a line to its neighbour, or from anything else to the nearest line in that direction. */
function stepThroughLines(event: KeyboardEvent<HTMLElement>): void {
  const { target, currentTarget: list } = event
  const step = STEPS[event.key]
  if (!step || event.ctrlKey || event.metaKey || event.altKey) return
  if (!(target instanceof HTMLElement) || target.closest('form')) return
  const lines = [...list.querySelectorAll<HTMLElement>('[data-line]')]
  const lies = (where: number) => (line: Element) => target.compareDocumentPosition(line) & where
  const isInView = (line: Element): boolean => line.getBoundingClientRect().top >= list.getBoundingClientRect().top
  const next =
    step > 0
      ? lines.find(target === list ? isInView : lies(Node.DOCUMENT_POSITION_FOLLOWING))
      : lines.findLast(lies(Node.DOCUMENT_POSITION_PRECEDING))
  if (!next) return
  event.preventDefault()
  next.focus({ preventScroll: true })
  next.scrollIntoView({ block: 'nearest' })
}
