// The quick way to place a graph. Cards stand in columns, and long wires share the gutters between them.
import type { GraphNode } from '#shared/plan/graph.ts'
import { required } from '#shared/run/lookup.ts'
import { type Link, type Measures, type Placement, rowsOf } from './placement.ts'
import type { Stop } from './tighten.ts'

const SWEEPS = 4

export function placeOnGrid(
  shape: readonly GraphNode[],
  links: readonly Link[],
  { breadth, length, gaps }: Measures,
): Placement {
  const rowOf = rowsOf(shape)
  const rows = [...Map.groupBy(rowOf.keys(), (id) => rowOf.get(id)).values()]
  const count = Math.max(...rows.map((row) => row.length))
  const columns = columnsOf(rows, links, count)

  const [room, pitch] = [breadth + gaps.across, length + gaps.along]
  const stops = new Map<string, Stop>()
  for (const [id, row] of rowOf) {
    stops.set(id, { across: ((columns.get(id) ?? 0) + 0.5) * room, along: row * pitch + length / 2, room })
  }
  const routes = links.map((link) => {
    const [from, to] = [required(stops.get(link.from), link.from), required(stops.get(link.to), link.to)]
    const gutter = from.across + (to.across < from.across ? -room : room) / 2
    const ends = to.along - from.along > pitch ? new Set([from.along + pitch, to.along - pitch]) : []
    return { ...link, passes: [...ends].map((along) => ({ across: gutter, along, room: 0 })) }
  })
  return { stops, routes, size: { breadth: count * room, length: rows.length * pitch - gaps.along } }
}

/** Sweeps down and up, sorting each row by the mean column of its cards' neighbours, which untangles most wires. */
function columnsOf(rows: readonly string[][], links: readonly Link[], count: number): Map<string, number> {
  const columns = new Map<string, number>()
  const seat = (row: string[]): void =>
    row.forEach((id, index) => columns.set(id, Math.floor((count - row.length) / 2) + index))
  const sweep = (ordered: readonly string[][], near: keyof Link, far: keyof Link): void => {
    const linksOf = Map.groupBy(links, (link) => link[near])
    const pull = (id: string): number => {
      const others = linksOf.get(id)?.map((link) => link[far]) ?? [id]
      return others.reduce((sum, other) => sum + (columns.get(other) ?? 0), 0) / others.length
    }
    for (const row of ordered) seat(row.toSorted((a, b) => pull(a) - pull(b)))
  }
  rows.forEach(seat)
  for (let round = 0; round < SWEEPS; round++) {
    sweep(rows.toReversed(), 'from', 'to')
    sweep(rows, 'to', 'from')
  }
  return columns
}
