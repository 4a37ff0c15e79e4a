// DSH's requests for approval, as gates.
import type { Gate, GateSubject } from '#shared/run/gate.ts'
import type { Run } from '#shared/run/run.ts'
import { type Decision, openGate, whileRunning } from './decision.ts'

export type ToolSubject = GateSubject & { kind: 'tool' }

/**
 * The gate that answers this request. An answer outlives a member's interrupted call, and is spent on the same call
 * when it is made again. "For this run" covers that very call by any member, and no other call.
 */
export function gateFor(run: Run, asked: ToolSubject, request: string): Gate | undefined {
  return run.gates.findLast(({ subject, closed, usedBy }) => {
    if (subject.kind !== 'tool' || subject.tool !== asked.tool || subject.detail !== asked.detail) return false
    if (closed?.answer === 'allow-for-run' || usedBy === request) return true
    return subject.task === asked.task && usedBy === undefined && (!closed || closed.answer !== undefined)
  })
}

export function requestApproval(attempt: string, asked: ToolSubject, request: string): Decision {
  return whileRunning(attempt, (_, run) => (gateFor(run, asked, request) ? [] : [openGate(run, asked)]))
}
