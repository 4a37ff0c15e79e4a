// Dagre spreads a graph out to keep its wires straight, which costs zoom. This gives up some straightness for size.

/** A card, or a wire on its way through a row of cards. */
export interface Stop {
  /** Its centre. Stops with the same `along` are one row. */
  across: number
  along: number
  /** What it takes up across its row, gaps included. */
  room: number
}

/** Moves the stops, keeping each row's order, until the graph is as broad as its fullest row. Returns that breadth. */
export function tighten(stops: readonly Stop[]): number {
  const rows = [...Map.groupBy(stops, ({ along }) => along).values()]
  const breadth = rows.reduce((most, row) => Math.max(most, roomOf(row)), 0)
  const loose = stops.reduce((most, { across, room }) => Math.max(most, across + room / 2), 0)
  for (const row of rows) {
    let taken = 0
    let left = roomOf(row)
    for (const stop of row.toSorted((a, b) => a.across - b.across)) {
      const wanted = (stop.across * breadth) / loose - stop.room / 2
      const start = Math.min(Math.max(wanted, taken), breadth - left)
      stop.across = Math.round(start + stop.room / 2)
      taken = start + stop.room
      left -= stop.room
    }
  }
  return breadth
}

function roomOf(row: readonly Stop[]): number {
  return row.reduce((sum, { room }) => sum + room, 0)
}
