// A mirrored run as a graph, with the cards and wires of our own runs.
import type { Node, NodeProps } from '@xyflow/react'
import { clsx } from 'clsx'
import { type ReactNode, useCallback, useMemo, useState } from 'react'
import type { MirrorBoard, MirroredCard } from '#shared/mirror.ts'
import type { Status } from '../components/status-icon.tsx'
import { Canvas } from '../run/graph/canvas.tsx'
import { Card } from '../run/graph/card.tsx'
import { GraphArea } from '../run/graph/graph-area.tsx'
import { Blocks } from '../run/graph/sketch.tsx'
import { navigate } from '../state/navigation.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { cardStanding } from './standing.ts'
import { useBoardLayout } from './use-board-layout.ts'

type Cards = Map<string, MirroredCard>
type MirroredNode = Node<{ team: string; card: MirroredCard; cards: Cards; isOpen: boolean }>

const NODE_TYPES = { task: TaskNode }

/** Mount it afresh for another board. */
export function BoardGraph({ board, selected }: { board: MirrorBoard; selected?: string }): ReactNode {
  const text = useText()
  const { layout, failed } = useBoardLayout(board)
  const [start] = useState(() => board.cards.find(({ state }) => state === 'running')?.key)
  const cards = useMemo(() => new Map(board.cards.map((card) => [card.key, card])), [board])
  const contentOf = useCallback(
    (id: string) => {
      const card = cards.get(id)
      return card && { type: 'task', data: { team: board.key, card, cards, isOpen: id === selected } }
    },
    [board.key, cards, selected],
  )
  const statusOf = (id: string): Status => {
    const card = cards.get(id)
    return card ? cardStanding(card, text).status : 'idle'
  }
  return (
    <GraphArea failed={failed}>
      {layout && (
        <Canvas
          layout={layout}
          nodeTypes={NODE_TYPES}
          contentOf={contentOf}
          sketch={<Blocks places={layout.cards} statusOf={statusOf} />}
          selected={selected}
          start={start}
        />
      )}
    </GraphArea>
  )
}

function TaskNode({ data: { team, card, cards, isOpen } }: NodeProps<MirroredNode>): ReactNode {
  const text = useText()
  const { status, label } = cardStanding(card, text)
  const awaited = card.after.flatMap((key) => cards.get(key) ?? []).filter(({ state }) => state !== 'completed')
  const wait =
    awaited.length > 1
      ? text.t('mirror.screen.afterMany', { count: awaited.length })
      : text.t('mirror.after', { tasks: awaited.map(({ title }) => title) })
  return (
    <div className={clsx('size-full rounded-lg', isOpen && 'ring-4 ring-active/25')}>
      <Card
        node={card.key}
        status={status}
        state={label}
        title={card.title}
        facts={joinFacts(card.id, card.owner, card.kind)}
        news={card.state === 'pending' && awaited.length > 0 ? wait : joinFacts(label, card.verdict)}
        onOpen={() => navigate({ screen: 'teams', team, task: card.key })}
      />
    </div>
  )
}
