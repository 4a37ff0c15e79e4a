import { type ReactNode, useState } from 'react'
import { isCaptains } from '#shared/run/captain.ts'
import type { Gate, GateSubject } from '#shared/run/gate.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { AskDialog } from '../captain/ask-dialog.tsx'
import { canAsk } from '../captain/ask.ts'
import { useText } from '../text/use-text.ts'

/** Those that the plan itself may be the cause of. */
const DEAD_ENDS = new Set<GateSubject['kind']>([
  'blocked',
  'failed',
  'refusals',
  'review',
  'swing',
  'final-check',
  'prepare',
  'unstaffed',
])

export function NewPlanOffer({ run, gate, task }: { run: Run; gate: Gate; task?: Task }): ReactNode {
  const { t } = useText()
  const [isAsking, setAsking] = useState(false)
  if (!canAsk(run) || !DEAD_ENDS.has(gate.subject.kind) || (task && isCaptains(task))) return null
  return (
    <>
      <button type="button" onClick={() => setAsking(true)} className="link block min-h-6 text-small">
        {t('captain.ask.fromGate')}…
      </button>
      {isAsking && <AskDialog run={run} gate={gate} onClose={() => setAsking(false)} />}
    </>
  )
}
