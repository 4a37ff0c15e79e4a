// A large graph from afar: a block of colour for each task, and one path for each colour.
import type { ReactNode } from 'react'
import type { DshName } from '#shared/dsh.ts'
import type { Status } from '../../components/status-icon.tsx'
import { foldsOf, foremostOf } from '../../rounds/folds.ts'
import { useRunPart } from '../../state/live-runs.ts'
import { useDshConnected } from '../../state/snapshot.ts'
import { standingsOf } from '../standing.ts'
import type { Layout } from './layout.ts'
import { CARD, DELIVERY_NODE, taskOfNode } from './shape.ts'

const FILLS: Record<Status, string> = {
  idle: 'fill-edge',
  active: 'fill-active',
  needs: 'fill-needs',
  good: 'fill-good/55',
  bad: 'fill-bad',
  paused: 'fill-muted',
  dropped: 'fill-line',
  unknown: 'fill-wire',
}

export function Sketch({ run, dsh, layout }: { run: string; dsh: DshName; layout: Layout }): ReactNode {
  const connected = useDshConnected(dsh)
  const standings = useRunPart(run, (held) => standingsOf(held, connected))
  const folds = useRunPart(run, ({ tasks }) => foldsOf(tasks).rounds)
  const statusOf = (task: string): Status =>
    standings?.get(foremostOf(folds?.get(task) ?? [])?.id ?? task)?.status ?? 'idle'
  const tasks = layout.cards.filter(({ id }) => id !== DELIVERY_NODE)
  return <Blocks places={tasks} statusOf={(node) => statusOf(taskOfNode(node))} />
}

export function Blocks({
  places,
  statusOf,
}: {
  places: Layout['cards']
  statusOf: (node: string) => Status
}): ReactNode {
  const byStatus = Map.groupBy(places, ({ id }) => statusOf(id))
  return [...byStatus].map(([status, cards]) => (
    <path
      key={status}
      data-sketch={status}
      d={cards.map(({ x, y }) => `M${x},${y}h${CARD.width}v${CARD.height}h${-CARD.width}z`).join('')}
      className={FILLS[status]}
    />
  ))
}
