// An errand has no graph, branch or delivery: only its conversation, and any gate that holds it.
import { ArrowLeft } from 'lucide-react'
import type { ReactNode } from 'react'
import { openGates } from '#shared/run/gate.ts'
import type { Origin, Run } from '#shared/run/run.ts'
import { Button } from '../components/button.tsx'
import { GateCard } from '../gates/gate-card.tsx'
import { navigate } from '../state/navigation.ts'
import { ConversationTab } from '../task/conversation/conversation-tab.tsx'
import { TaskFacts } from '../task/task-summary.tsx'
import { useText } from '../text/use-text.ts'

export function ErrandScreen({ run, origin }: { run: Run; origin: Origin }): ReactNode {
  const { t } = useText()
  const [task] = run.tasks
  const isInRoom = origin.kind === 'room'
  const goBack = (): void => navigate(isInRoom ? { screen: 'rooms', path: [origin.id] } : { screen: 'cycles' })
  return (
    <div className="@container mx-auto flex h-full max-w-3xl flex-col">
      <header className="flex items-start gap-3 border-b px-4 py-3">
        <div className="min-w-0 grow">
          <h1 className="truncate text-title font-semibold">{run.goal}</h1>
          <p className="truncate text-small text-muted">{task && <TaskFacts task={task} />}</p>
        </div>
        <Button icon={ArrowLeft} onClick={goBack}>
          {t(isInRoom ? 'ui.errand.toRoom' : 'ui.place.cycles')}
        </Button>
      </header>
      <div className="max-h-[45%] shrink-0 space-y-2 overflow-y-auto border-b px-4 py-3 empty:hidden">
        {openGates(run).map((gate) => (
          <GateCard key={gate.id} run={run} gate={gate} />
        ))}
      </div>
      <div className="min-h-0 grow">{task && <ConversationTab run={run} task={task} />}</div>
    </div>
  )
}
