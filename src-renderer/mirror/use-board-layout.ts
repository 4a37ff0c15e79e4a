// Where a mirrored run's cards go. Tasks that are tied to no other stand in rows below the graph, not in one endless line.
import { useMemo } from 'react'
import type { MirrorBoard, MirroredCard } from '#shared/mirror.ts'
import type { Layout } from '../run/graph/layout.ts'
import { CARD, GAPS, type ShapeNode } from '../run/graph/shape.ts'
import { useLayout } from '../run/graph/use-layout.ts'

const NOTHING: Layout = { width: 0, height: 0, cards: [], wires: [] }
const PITCH = { x: CARD.width + GAPS.down.across, y: CARD.height + GAPS.right.across }
const LEAST_COLUMNS = 3

export function useBoardLayout({ key, cards }: MirrorBoard): ReturnType<typeof useLayout> {
  const shape = useMemo(() => tiedOf(cards), [cards])
  const { layout, failed } = useLayout(key, shape)
  const graph = shape.length > 0 ? layout : NOTHING
  // As text, so that a change of state keeps the layout.
  const keys = JSON.stringify(cards.map((card) => card.key))
  return { failed, layout: useMemo(() => graph && withRows(graph, JSON.parse(keys) as string[]), [graph, keys]) }
}

function tiedOf(cards: MirroredCard[]): ShapeNode[] {
  const needed = new Set(cards.flatMap(({ after }) => after))
  return cards.flatMap(({ key, after }) => (after.length > 0 || needed.has(key) ? { id: key, dependsOn: after } : []))
}

function withRows(graph: Layout, keys: string[]): Layout {
  const placed = new Set(graph.cards.map(({ id }) => id))
  const loose = keys.filter((key) => !placed.has(key))
  const columns = Math.max(LEAST_COLUMNS, Math.round(Math.sqrt((loose.length * PITCH.y) / PITCH.x)))
  const top = graph.height && graph.height + GAPS.right.along
  const rows = loose.map((id, index) => ({
    id,
    x: (index % columns) * PITCH.x,
    y: top + Math.floor(index / columns) * PITCH.y,
  }))
  return {
    width: rows.reduce((width, { x }) => Math.max(width, x + CARD.width), graph.width),
    height: rows.reduce((height, { y }) => Math.max(height, y + CARD.height), graph.height),
    cards: [...graph.cards, ...rows],
    // What a plugin will run next is its own affair.
    wires: graph.wires.map((wire) => ({ ...wire, critical: false })),
  }
}
