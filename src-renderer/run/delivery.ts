// The last step of a run, which is no task but is drawn like one.
import type { MessageKey } from '#shared/i18n/message.ts'
import { openGates } from '#shared/run/gate.ts'
import { isFinished } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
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

/** Where the work went, or where it was last asked to go: `main`, `topic` or `origin/topic`. */
export function deliveryTarget({ base, branch, wishes }: Pick<Run, 'base' | 'branch' | 'wishes'>): string {
  return wishes.push ? `${wishes.push.remote}/${wishes.branch ?? branch}` : (wishes.branch ?? base.branch)
}

export function deliveryTitle(stage: DeliveryStage): MessageKey {
  return stage === 'delivered' ? 'ui.delivery.done' : 'ui.delivery.title'
}
