import type { DshName } from '#shared/dsh.ts'
import type { RunState } from '#shared/run/progress.ts'
import type { Status } from '../components/status-icon.tsx'
import { useDshConnected } from '../state/snapshot.ts'
import { useText } from '../text/use-text.ts'
import { RUN_STATUS } from './standing.ts'

/** A run is stored as running while its DSH is away, though nothing can move. */
export function useRunStatus(state: RunState, dsh: DshName): { status: Status; label: string } {
  const { t } = useText()
  const isAway = !useDshConnected(dsh) && state === 'running'
  return isAway
    ? { status: 'unknown', label: t('ui.run.waitsForDsh') }
    : { status: RUN_STATUS[state], label: t(`runState.${state}`) }
}
