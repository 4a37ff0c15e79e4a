import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import type { Phase } from '#shared/run/phases.ts'
import { StatusIcon } from '../components/status-icon.tsx'
import { navigate } from '../state/navigation.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { PHASE_STATUS, phaseName } from './phase-words.ts'

const LOOKS: Record<Phase['state'], string> = {
  pending: 'border-line text-muted',
  running: 'border-active font-semibold',
  blocked: 'border-needs font-semibold',
  completed: 'border-good text-muted',
  cancelled: 'border-wire text-muted',
}

export function PhaseBar({ run, phases }: { run: string; phases: Phase[] }): ReactNode {
  const text = useText()
  const open = ({ name, tasks: [task, ...others] }: Phase): void => {
    const isAlone = task && others.length === 0
    navigate({ screen: 'run', run, panel: isAlone ? { kind: 'task', task: task.id } : { kind: 'phase', phase: name } })
  }
  return (
    <ol aria-label={text.t('captain.phases.label')} className="flex gap-0.5">
      {phases.map((phase) => {
        const [name, state] = [phaseName(text, phase.name), text.t(`captain.phases.state.${phase.state}`)]
        const isCurrent = phase.state === 'running' || phase.state === 'blocked'
        return (
          <li
            key={phase.name}
            aria-current={isCurrent && 'step'}
            className={clsx('flex-auto', isCurrent ? 'min-w-16' : 'min-w-0')}
          >
            <button
              type="button"
              title={joinFacts(name, state)}
              onClick={() => open(phase)}
              className={clsx(
                'flex h-7 w-full items-center gap-1 border-t-3 text-small hover:bg-hover',
                LOOKS[phase.state],
              )}
            >
              <StatusIcon status={PHASE_STATUS[phase.state]} label={state} className="size-3" />
              <span className={clsx('truncate', !isCurrent && '@max-xl:sr-only')}>{name}</span>
            </button>
          </li>
        )
      })}
    </ol>
  )
}
