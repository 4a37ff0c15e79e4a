// The end of a run: its final checks, the delivery gate and the delivery.
import type { Flag } from '#shared/run/delivery.ts'
import type { RunFact } from '#shared/run/events.ts'
import { type GateSubject, openGates } from '#shared/run/gate.ts'
import { isFinished } from '#shared/run/lookup.ts'
import { finalVerdicts, isHalted, isUnderWay } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import { type Decision, openGate } from './decision.ts'

/** All the work is in, and the next step is the engine's. */
export function isFinishing(run: Run): boolean {
  return run.phase === 'active' && run.tasks.every(isFinished) && openGates(run).length === 0
}

export function isVerified(run: Run): boolean {
  return run.waivedCommits.includes(run.head) || finalVerdicts(run).every(({ pass }) => pass)
}

export function whileFinishing(...facts: RunFact[]): Decision {
  return (run) => (isFinishing(run) ? facts : [])
}

export function stopAtGate(subject: GateSubject & { kind: 'delivery' | 'final-check' }, flags: Flag[] = []): Decision {
  return (run) => {
    if (!isFinishing(run) || (subject.kind === 'delivery' && !isVerified(run))) return []
    const becomesReady = subject.kind === 'delivery' && !run.delivering
    return becomesReady ? [openGate(run, subject), { type: 'run.ready', flags }] : halt(run, subject)
  }
}

export function haltOnError(detail: string): Decision {
  return (run) => (isUnderWay(run) && !isHalted(run) ? halt(run, { kind: 'error', source: 'engine', detail }) : [])
}

/** A delivery that was under way stops here, and needs a new answer. */
function halt(run: Run, subject: GateSubject): RunFact[] {
  return run.delivering
    ? [openGate(run, subject), { type: 'run.delivering', delivering: false }]
    : [openGate(run, subject)]
}
