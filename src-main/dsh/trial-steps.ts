// Reads from the trial's run how far it has got, and what stops it.
import type { DoctorFinding } from '#shared/dsh.ts'
import { type Message, message } from '#shared/i18n/message.ts'
import { describeFailure, gateReason, openGates } from '#shared/run/gate.ts'
import { runState, usageOf } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import { faulty, sound } from './findings.ts'

const STEPS = ['repository', 'lane', 'session', 'model', 'handIn', 'check', 'landing'] as const

export interface Progress {
  run?: Run
  /** Whether DSH has asked leave for a model request. */
  hasAsked: boolean
}

/** Whatever a real run would wait out, or ask a person about, ends the trial. */
export function obstacleIn(run: Run): Message | undefined {
  const attempt = run.tasks[0]?.attempt
  if (attempt?.cue.kind === 'backoff') return message('dsh.doctor.live.outage')
  const gate = openGates(run).find(({ subject }) => subject.kind !== 'delivery')
  if (!gate) return undefined
  const failed = attempt?.handIns.at(-1)?.checks.find(({ exitCode }) => exitCode !== 0)
  return gate.subject.kind === 'refusals' && failed ? describeFailure(failed) : gateReason(run, gate)
}

/** The steps that passed, and then the one at which `obstacle` was met. */
export function verdictOn({ run, hasAsked }: Progress, obstacle?: Message): DoctorFinding {
  const attempt = run?.tasks[0]?.attempt
  const calls = run ? usageOf(run.tasks).calls : 0
  const shown = {
    repository: run?.startedAt !== undefined,
    lane: attempt?.seat !== undefined,
    session: hasAsked,
    model: calls > 0,
    handIn: attempt?.handIns.some(({ work }) => work?.files.length),
    check: attempt?.handIns.some(({ checks }) => checks.some(({ exitCode }) => exitCode === 0)),
    landing: run && runState(run) === 'ready',
  }
  const passed = STEPS.slice(0, STEPS.findLastIndex((step) => shown[step]) + 1)
  const parts = passed.map((step) => sound(step, message(`dsh.doctor.live.step.${step}`)))
  const next = STEPS[passed.length]
  if (!next) {
    const model = attempt?.seat?.route.model ?? ''
    return { ...sound('live', message('dsh.doctor.live.ok', { count: calls, model })), parts }
  }
  const step = message(`dsh.doctor.live.step.${next}`)
  return {
    id: 'live',
    ok: false,
    summary: message('dsh.doctor.live.failed', { step }),
    parts: [...parts, faulty(next, step, obstacle ?? message('dsh.doctor.live.again'))],
  }
}
