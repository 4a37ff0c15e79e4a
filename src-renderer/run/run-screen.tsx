import { clsx } from 'clsx'
import { SearchX } from 'lucide-react'
import type { ReactNode } from 'react'
import { openGates } from '#shared/run/gate.ts'
import { phasesOf } from '#shared/run/phases.ts'
import { isErrand } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import { RunAskDialog } from '../captain/ask-dialog.tsx'
import { CaptainNotice } from '../captain/captain-notice.tsx'
import { PhasePanel } from '../captain/phase-panel.tsx'
import { drawnDiff } from '../captain/plan-diff.ts'
import { Violations } from '../captain/violations.tsx'
import { Button } from '../components/button.tsx'
import { EmptyState } from '../components/layout.tsx'
import { Split } from '../components/split.tsx'
import { GateCard } from '../gates/gate-card.tsx'
import { UnreadNotice } from '../room/unread-notice.tsx'
import { RoundsPanel } from '../rounds/rounds-panel.tsx'
import { useRun } from '../state/live-runs.ts'
import type { Panel } from '../state/location.ts'
import { navigate, useLocation } from '../state/navigation.ts'
import { useFits } from '../state/window-width.ts'
import { ContractPanel } from '../task/contract-panel.tsx'
import { MemberPanel } from '../task/conversation/member-panel.tsx'
import { TaskPanel } from '../task/task-panel.tsx'
import { useText } from '../text/use-text.ts'
import { DeliveryPanel } from './delivery-panel.tsx'
import { ErrandScreen } from './errand-screen.tsx'
import { RunHeader } from './run-header.tsx'
import { RunNotices } from './run-notices.tsx'
import { RunTabs } from './run-tabs.tsx'

export function RunScreen({ id, panel }: { id: string; panel?: Panel }): ReactNode {
  const { t, say } = useText()
  const { run, refusal } = useRun(id)
  const fitsBoth = useFits('twoColumns')
  const isOnGraph = useLocation((location) => location.screen === 'run' && (location.view?.tab ?? 'graph') === 'graph')
  if (!run) {
    if (!refusal) return null
    const cause = refusal.problems.map(({ message }) => say(message)).join(' ')
    return (
      <EmptyState icon={SearchX} title={t('ui.run.missing')} hint={cause}>
        <Button onClick={() => navigate({ screen: 'home' })}>{t('ui.sidebar.home')}</Button>
      </EmptyState>
    )
  }
  if (run.origin && isErrand(run)) return <ErrandScreen run={run} origin={run.origin} />
  const pane = panel && paneOf(run, panel)
  if (pane && !fitsBoth)
    return (
      <>
        {pane}
        <RunAskDialog run={run} />
      </>
    )
  // Before the first task and after the last, the graph stands still and the gate has the most to say.
  const isGateFirst = isOnGraph && !drawnDiff(run) && (run.phase === 'staged' || run.finishedAt !== undefined)
  return (
    <Split name="panel" pane={pane}>
      <div className="@container flex h-full flex-col">
        <RunHeader run={run} />
        <RunTabs run={run} panel={panel}>
          <div
            className={clsx(
              'relative shrink-0 space-y-2 overflow-y-auto border-b px-4 py-3 empty:hidden',
              isGateFirst ? 'max-h-[65%]' : 'max-h-[45%]',
            )}
          >
            <RunNotices run={run} />
            <CaptainNotice run={run} />
            <Violations run={run} />
            {openGates(run).map((gate) => (
              <GateCard key={gate.id} run={run} gate={gate} />
            ))}
            <UnreadNotice run={run} />
          </div>
        </RunTabs>
        <RunAskDialog run={run} />
      </div>
    </Split>
  )
}

/** Nothing for a task that the run does not have. */
function paneOf(run: Run, panel: Panel): ReactNode {
  if (panel.kind === 'delivery') return <DeliveryPanel run={run} />
  if (panel.kind === 'member') return <MemberPanel key={panel.member} run={run} name={panel.member} />
  if (panel.kind === 'phase') {
    const phase = phasesOf(run).find(({ name }) => name === panel.phase)
    return phase && <PhasePanel key={phase.name} run={run} phase={phase} />
  }
  const task = run.tasks.find(({ id }) => id === panel.task)
  const contractOnly = task ? task.kind === 'approval' && task : drawnDiff(run)?.tasks.get(panel.task)?.task
  if (contractOnly) return <ContractPanel key={panel.task} run={run} task={contractOnly} />
  if (!task) return undefined
  if (panel.kind === 'rounds') return <RoundsPanel key={task.id} run={run} check={task} />
  return <TaskPanel key={task.id} run={run} task={task} tab={panel.tab} />
}
