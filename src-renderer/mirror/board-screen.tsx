// One mirrored run, laid out like one of ours.
import { ListTodo, SearchX } from 'lucide-react'
import { Tabs } from 'radix-ui'
import { type ReactNode, useMemo, useState } from 'react'
import type { MirrorBoard } from '#shared/mirror.ts'
import { Button } from '../components/button.tsx'
import { EmptyState } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { Split } from '../components/split.tsx'
import { call } from '../engine/connection.ts'
import { navigate } from '../state/navigation.ts'
import { useReplica } from '../state/use-replica.ts'
import { useFits } from '../state/window-width.ts'
import { useText } from '../text/use-text.ts'
import { BoardGraph } from './board-graph.tsx'
import { BoardHeader, BoardProblems } from './board-header.tsx'
import { BoardMembers } from './board-members.tsx'
import { CardList } from './card-list.tsx'
import { CardPanel } from './card-panel.tsx'
import { CycleList } from './cycle-list.tsx'
import { teamQuery } from './team-query.ts'

/** A larger board opens as a list, in which a task is found sooner. */
const MOST_CARDS_FOR_GRAPH_FIRST = 300
const VIEWS = ['graph', 'list', 'cycles'] as const

export function BoardScreen({ team, task }: { team: string; task?: string }): ReactNode {
  const { t } = useText()
  const { value, refusal } = useReplica(
    useMemo(() => teamQuery(team, async () => ({ board: await call('getMirror', { team }) })), [team]),
  )
  const fitsBoth = useFits('twoColumns')
  if (!value) return <Problems refusal={refusal} />
  const { board } = value
  if (!board) {
    return (
      <EmptyState icon={SearchX} title={t('mirror.screen.missing')} hint={t('mirror.run.gone')}>
        <Button onClick={() => navigate({ screen: 'teams' })}>{t('mirror.screen.all')}</Button>
      </EmptyState>
    )
  }
  const card = board.cards.find(({ key }) => key === task)
  const pane = card && <CardPanel key={card.key} board={board} card={card} />
  if (pane && !fitsBoth) return pane
  return (
    <Split name="panel" pane={pane}>
      <div className="@container flex h-full flex-col">
        <BoardHeader board={board} />
        <Views board={board} selected={card?.key} />
        <BoardMembers board={board} />
      </div>
    </Split>
  )
}

function Views({ board, selected }: { board: MirrorBoard; selected?: string }): ReactNode {
  const { t } = useText()
  const [first] = useState(board.cards.length > MOST_CARDS_FOR_GRAPH_FIRST ? 'list' : 'graph')
  const empty = board.cards.length === 0 && (
    <EmptyState icon={ListTodo} title={t('mirror.screen.noTasks')} hint={t('mirror.screen.noTasksHint')} />
  )
  return (
    <Tabs.Root defaultValue={first} className="flex min-h-0 grow flex-col">
      <Tabs.List aria-label={board.id} className="flex shrink-0 gap-5 border-b px-4">
        {VIEWS.filter((view) => view !== 'cycles' || board.cycles.length > 0).map((view) => (
          <Tabs.Trigger key={view} value={view} className="tab py-1.5">
            {t(`mirror.screen.view.${view}`)}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <BoardProblems problems={board.problems} />
      <Tabs.Content value="graph" tabIndex={-1} className="flex min-h-0 flex-1 flex-col outline-none">
        {empty || <BoardGraph key={board.key} board={board} selected={selected} />}
      </Tabs.Content>
      <Tabs.Content value="list" tabIndex={-1} className="min-h-0 flex-1 outline-none">
        {empty || <CardList board={board} selected={selected} />}
      </Tabs.Content>
      <Tabs.Content value="cycles" className="min-h-0 flex-1 overflow-y-auto p-4 -outline-offset-2">
        <CycleList board={board} cycles={board.cycles} />
      </Tabs.Content>
    </Tabs.Root>
  )
}
