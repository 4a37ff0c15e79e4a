import { type ReactNode, useRef, useState } from 'react'
import { Group, type Layout, type LayoutChangedMeta, Panel, Separator } from 'react-resizable-panels'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { useText } from '../text/use-text.ts'

/** In pixels. */
const PANES = {
  sidebar: { side: 'start', usual: 216, least: 176, most: 360 },
  panel: { side: 'end', usual: 400, least: 320, most: 900 },
} as const
const LEAST_OF_THE_REST = 360

type PaneName = keyof typeof PANES

const useWidths = create(persist<Partial<Record<PaneName, number>>>(() => ({}), { name: 'pane-widths' }))

interface SplitProps {
  name: PaneName
  /** May come and go without remounting `children`. */
  pane: ReactNode
  children: ReactNode
}

/** A pane beside the main content, resized by mouse or arrow keys. It keeps its width, also over a reload. */
export function Split({ name, pane, children }: SplitProps): ReactNode {
  const { t } = useText()
  const group = useRef<HTMLDivElement>(null)
  const { side } = PANES[name]
  const remember = (layout: Layout, { isUserInteraction }: LayoutChangedMeta): void => {
    const percent = layout[name]
    if (isUserInteraction && percent && group.current)
      useWidths.setState({ [name]: Math.round((group.current.offsetWidth * percent) / 100) })
  }
  const sized = pane && <Pane name={name}>{pane}</Pane>
  const handle = pane && (
    <Separator
      disableDoubleClick
      aria-label={t(`ui.resize.${name}`)}
      className="z-10 w-px bg-line outline-offset-0 data-[separator=active]:bg-active data-[separator=hover]:bg-muted"
    />
  )
  return (
    <Group elementRef={group} onLayoutChanged={remember} className="min-h-0">
      {side === 'start' && sized}
      {side === 'start' && handle}
      <Panel id={`beside-${name}`} minSize={pane ? LEAST_OF_THE_REST : 0}>
        {children}
      </Panel>
      {side === 'end' && handle}
      {side === 'end' && sized}
    </Group>
  )
}

function Pane({ name, children }: { name: PaneName; children: ReactNode }): ReactNode {
  const { usual, least, most } = PANES[name]
  const [width] = useState(() => useWidths.getState()[name] ?? usual)
  return (
    <Panel id={name} defaultSize={width} minSize={least} maxSize={most} groupResizeBehavior="preserve-pixel-size">
      {children}
    </Panel>
  )
}
