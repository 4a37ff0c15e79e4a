import type { ReactNode } from 'react'
import { roundsOf } from '#shared/run/rounds.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { SidePanel } from '../run/side-panel.tsx'
import { useTaskNews } from '../task/task-summary.tsx'
import { foremostOf } from './folds.ts'
import { RoundList } from './round-list.tsx'
import { useTally } from './use-tally.ts'

export function RoundsPanel({ run, check }: { run: Run; check: Task }): ReactNode {
  const rounds = roundsOf(run, check)
  const foremost = useTaskNews(run.id, run.dsh, (foremostOf(rounds) ?? check).id)
  return (
    <SidePanel run={run.id} title={check.title} status={foremost?.status ?? 'idle'} caption={useTally(rounds)}>
      <div className="relative mt-1.5 min-h-0 grow overflow-y-auto border-t p-4">
        <RoundList run={run} rounds={rounds} />
      </div>
    </SidePanel>
  )
}
