// A run as `--json` prints it. Scripts rely on these fields: add to them, and never change one.
import type { LiveRun } from '#shared/api/api.ts'
import type { Translator } from '#shared/i18n/translate.ts'
import { teamOf } from '#shared/run/captain.ts'
import { answersTo, gateReason, openGates, taskOfGate } from '#shared/run/gate.ts'
import { acceptedHandIn, checksOf, landedCommit } from '#shared/run/lookup.ts'
import { runState, usageOf, usageOfMember } from '#shared/run/progress.ts'
import { waitsOf } from '#shared/run/waiting.ts'
import type { Check } from '#shared/run/run.ts'
import type { Evidence } from './evidence.ts'

export function runReport(
  { run, driven }: LiveRun,
  dshConnected: boolean,
  evidence: Evidence,
  { say }: Translator,
): object {
  const waits = waitsOf(run, dshConnected, driven)
  return {
    id: run.id,
    state: runState(run),
    goal: run.goal,
    workspace: run.workspace,
    base: run.base,
    branch: run.branch,
    head: run.head,
    tasks: run.tasks.map((task) => {
      const reason = waits.get(task.id)?.reason
      return {
        id: task.id,
        title: task.title,
        kind: task.kind,
        phase: task.phase,
        member: task.attempt?.member ?? task.member,
        state: task.state,
        dependsOn: task.dependsOn,
        waitingOn: reason && say(reason),
        checks: verifying(checksOf(task)),
        result: acceptedHandIn(task)?.submission,
        commit: landedCommit(task),
        session: task.attempt?.seat?.session,
        savedWork: task.attempt?.shelved?.ref,
        usage: usageOf([task]),
      }
    }),
    gates: openGates(run).map((gate) => ({
      id: gate.id,
      kind: gate.subject.kind,
      task: taskOfGate(gate),
      reason: say(gateReason(run, gate)),
      answers: answersTo(gate),
      evidence: evidence.get(gate.id),
    })),
    finalChecks: verifying(run.finalChecks),
    flags: run.flags,
    delivered: run.delivered,
    waivedCommits: run.waivedCommits,
    template: run.charter?.template,
    tier: run.charter?.tier,
    members: teamOf(run).map(({ name, role }) => ({ name, role, usage: usageOfMember(run, name) })),
    usage: usageOf(run.tasks),
  }
}

function verifying(checks: Check[]): object[] {
  return checks
    .filter((check) => check.purpose === 'verify')
    .map(({ command, exitCode, commit, timedOut, ms }) => ({ command, exitCode, commit, timedOut, ms }))
}
