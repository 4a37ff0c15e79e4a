// The last step of a run, which is no task but is drawn like one.
import type { TextKey } from '#shared/i18n/translate.ts'
import { openGates } from '#shared/run/gate.ts'
import { acceptedHandIn, isFinished, landedCommit } from '#shared/run/lookup.ts'
import type { ChangedFile, Run } from '#shared/run/run.ts'
import type { Status } from '../components/status-icon.tsx'

export type DeliveryStage = 'later' | 'checking' | 'failed' | 'ready' | 'delivering' | 'delivered' | 'discarded'

export const DELIVERY_STATUS: Record<DeliveryStage, Status> = {
  later: 'idle',
  checking: 'active',
  failed: 'needs',
  ready: 'needs',
  delivering: 'active',
  delivered: 'good',
  discarded: 'dropped',
}

export function deliveryStage(run: Run): DeliveryStage {
  if (run.phase === 'delivered' || run.phase === 'discarded') return run.phase
  if (!run.tasks.every(isFinished)) return 'later'
  const [gate] = openGates(run)
  if (gate) return gate.subject.kind === 'delivery' ? 'ready' : 'failed'
  return run.delivering ? 'delivering' : 'checking'
}

export function deliveryTitle(stage: DeliveryStage): TextKey {
  return stage === 'delivered' ? 'ui.delivery.done' : 'ui.delivery.title'
}

/** Summed over the hand-ins that landed, so a line that one task added and another removed counts twice. */
export function landedFiles(run: Run): ChangedFile[] {
  const changes = run.tasks.filter(landedCommit).flatMap((task) => acceptedHandIn(task)?.work?.files ?? [])
  return [...Map.groupBy(changes, ({ path }) => path)]
    .map(([path, ofPath]) => ({
      path,
      added: ofPath.reduce((sum, { added }) => sum + added, 0),
      removed: ofPath.reduce((sum, { removed }) => sum + removed, 0),
    }))
    .toSorted((a, b) => a.path.localeCompare(b.path))
}
