import { type KeyboardEvent, memo, type ReactNode, type Ref, useImperativeHandle, useRef, useState } from 'react'
import type { FileChange } from '#shared/changes.ts'
import { useText } from '../text/use-text.ts'
import { estimateHeight, FileDiff } from './file-diff.tsx'
import { NearView } from './near-view.tsx'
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
  const sections = (): HTMLElement[] => [...(scroller.current?.children ?? [])] as HTMLElement[]

  useImperativeHandle(ref, () => ({
    show(path, enter) {
      const section = sections()[files.findIndex((file) => file.path === path)]
      scroller.current?.scrollTo({ top: section?.offsetTop })
      shownAt.current = scroller.current?.scrollTop
      if (enter) section?.focus({ preventScroll: true })
    },
  }))

  const followScroll = (): void => {
    const top = scroller.current?.scrollTop ?? 0
    const file = files[sections().findLastIndex((section) => section.offsetTop <= top + 1)]
    if (file && top !== shownAt.current) onReach(file.path)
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
      {files.map((file, index) => (
        <Section key={file.path} file={file} range={range} canComment={canComment} isFirst={index === 0} />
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
    <NearView estimate={estimateHeight(props.file)} startsNear={isFirst} tabIndex={-1} className="outline-none">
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
