// The end of a run: its final checks, the delivery gate and the delivery.
import type { Flag } from '#shared/run/delivery.ts'
import type { RunFact } from '#shared/run/events.ts'
import { frontierOf } from '#shared/run/frontier.ts'
import { type GateSubject, openGates } from '#shared/run/gate.ts'
import { acceptedHandIn } from '#shared/run/lookup.ts'
import { finalVerdicts, isHalted, isUnderWay } from '#shared/run/progress.ts'
import type { Check, Run } from '#shared/run/run.ts'
import { type Decision, openGate } from './decision.ts'

/** All the work is in, and the next step is the engine's. */
export function isFinishing(run: Run): boolean {
  return run.phase === 'active' && frontierOf(run).isDone && openGates(run).length === 0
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
    if (subject.kind === 'final-check' && [subject.check, ...subject.alsoFailed].every((one) => wasWaived(run, one)))
      return [{ type: 'run.waived', commit: run.head }]
    const becomesReady = subject.kind === 'delivery' && !run.delivering
    return becomesReady ? [openGate(run, subject), { type: 'run.ready', flags }] : halt(run, subject)
  }
}

/** A person saw it end this way on these very files. Once other work has landed, the same exit code may hide a new fault. */
function wasWaived(run: Run, { command, exitCode, timedOut }: Check): boolean {
  return run.tasks.some((task) => {
    const { waived, merged } = acceptedHandIn(task) ?? {}
    if (!waived?.includes(command) || merged?.commit !== run.head) return false
    const isThatCheck = (check: Check): boolean => check.command === command
    const refused = task.attempt?.handIns.findLast(({ checks }) => checks.some(isThatCheck))
    const seen = refused?.checks.findLast(isThatCheck)
    return refused?.merged?.onto === merged.onto && seen?.exitCode === exitCode && seen.timedOut === timedOut
  })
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
