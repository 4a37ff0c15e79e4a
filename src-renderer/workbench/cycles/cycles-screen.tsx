import { Plus, RefreshCw, SearchX } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { runOf } from '#shared/workbench/cycle-rules.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { Button } from '../../components/button.tsx'
import { EmptyState } from '../../components/layout.tsx'
import { Problems } from '../../components/problems.tsx'
import { ScreenHeader } from '../../components/screen-frame.tsx'
import { call } from '../../engine/connection.ts'
import { navigate } from '../../state/navigation.ts'
import { useRecords } from '../../state/records.ts'
import { type Query, useReplica } from '../../state/use-replica.ts'
import { useChosenWorkspace } from '../../state/workspace-filter.ts'
import { useText } from '../../text/use-text.ts'
import { AgentCycles } from './agent-cycles.tsx'
import { CycleBoard } from './board.tsx'
import { Sheet } from './sheet.tsx'
import { StartDialog } from './start-dialog.tsx'
import { Suggestions } from './suggestions.tsx'

const CARDS: Query<Stored<'card'>[]> = {
  read: () => call('listCardsOfCycles', {}),
  apply: (cards, change) =>
    change.type === 'record' && (change.kind === 'cycle' || cards.some(({ id }) => id === change.id)) ? 'stale' : cards,
}

export default function CyclesScreen({ path: [id] }: { path: string[] }): ReactNode {
  const { t } = useText()
  const [{ value: stored, refusal }, { value: cards }] = [useRecords('cycle'), useReplica(CARDS)]
  const suggestions = useRecords('suggestion').value ?? []
  const workspace = useChosenWorkspace()?.path
  const [isStarting, setStarting] = useState(false)
  const [lastOpened, setLastOpened] = useState(id)
  if (id && id !== lastOpened) setLastOpened(id)
  if (!stored || !cards) return <Problems refusal={refusal} />

  const cardsById = new Map<string | undefined, Stored<'card'>>(cards.map((card) => [card.id, card]))
  const cycles = stored.map((cycle) => ({ ...cycle, run: runOf(cycle, cardsById.get(cycle.card)) }))
  const open = cycles.find((cycle) => cycle.id === id)
  if (id && !open)
    return (
      <EmptyState icon={SearchX} title={t('cycles.missing.title')} hint={t('records.gone')}>
        <Button onClick={() => navigate({ screen: 'cycles' })}>{t('cycles.back')}</Button>
      </EmptyState>
    )

  const own = cycles.filter((cycle) => !cycle.member && (!workspace || (cycle.workspace ?? workspace) === workspace))
  const start = (
    <Button look={own.length > 0 ? 'plain' : 'primary'} icon={Plus} onClick={() => setStarting(true)}>
      {t('cycles.start.button')}
    </Button>
  )
  return (
    <Suggestions value={suggestions}>
      {open && !open.member ? (
        <Sheet key={open.id} cycle={open} card={cardsById.get(open.card)} />
      ) : (
        <div className="flex h-full flex-col">
          <ScreenHeader title={t('cycles.title')} actions={own.length > 0 && start}>
            <p className="truncate text-muted">{t('cycles.lead')}</p>
          </ScreenHeader>
          <CycleBoard cycles={own} cameFrom={lastOpened}>
            <EmptyState icon={RefreshCw} title={t('cycles.empty.title')} hint={t('cycles.empty.hint')}>
              {start}
            </EmptyState>
          </CycleBoard>
          <AgentCycles cycles={cycles.filter(({ member }) => member)} startsOpen={open !== undefined} />
          {isStarting && <StartDialog cycles={stored} onClose={() => setStarting(false)} />}
        </div>
      )}
    </Suggestions>
  )
}
