// All wires of one look are one path: a thousand elements would be restyled and hit-tested in every frame.
import { type ReactNode, useMemo } from 'react'
import { required } from '#shared/run/lookup.ts'
import type { Layout } from './layout.ts'
import { boxAround, overlaps, type Sight } from './sight.ts'

interface WiresProps {
  layout: Layout
  sight: Sight
  /** Its own wires stand out, so that they can be traced through a crowd. */
  selected?: string
}

export function Wires({ layout, sight, selected }: WiresProps): ReactNode {
  const boxed = useMemo(() => {
    const cards = new Map(layout.cards.map((card) => [card.id, card]))
    return layout.wires.map((wire) => ({
      ...wire,
      box: boxAround(required(cards.get(wire.from), wire.from), cards.get(wire.to)),
    }))
  }, [layout])
  const { plain, traced, critical } = Object.groupBy(
    boxed.filter(({ box }) => typeof sight === 'string' || overlaps(sight, box)),
    (wire) => (wire.critical ? 'critical' : wire.from === selected || wire.to === selected ? 'traced' : 'plain'),
  )
  const joined = (wires: Layout['wires'] = []): string => wires.map(({ path }) => path).join('')
  const emphasis = sight === 'sketch' ? 'non-scaling-stroke' : undefined
  return (
    <g fill="none">
      <path d={joined(plain)} strokeWidth={1.25} className="stroke-wire" />
      <path d={joined(traced)} strokeWidth={1.75} vectorEffect={emphasis} className="stroke-muted" />
      <path d={joined(critical)} strokeWidth={2} vectorEffect={emphasis} className="stroke-active" />
    </g>
  )
}
