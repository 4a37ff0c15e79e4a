// The API's `doctor`.
import os from 'node:os'
import type { Examination } from '#shared/dsh.ts'
import { message } from '#shared/i18n/message.ts'
import { faulty } from '../dsh/findings.ts'
import { reportOf } from '../dsh/report.ts'
import type { Engine } from './engine.ts'
import { runTrial } from './trial.ts'

/** With any of these at fault, a task could not start, or would not be confined. */
const TRIAL_NEEDS = new Set(['git', 'dsh', 'connection', 'capabilities', 'models', 'sandbox'])

export async function examination(engine: Engine, isLive = false): Promise<Examination> {
  const findings = await engine.dshs.setup.doctor()
  if (isLive) {
    const isFit = findings.every(({ id, ok }) => ok || !TRIAL_NEEDS.has(id))
    const skipped = faulty('live', message('dsh.doctor.live.skipped'), message('dsh.doctor.live.mendFirst'))
    findings.push(isFit ? await runTrial(engine) : skipped)
  }
  return { findings, report: reportOf(findings, engine.translator(), os.homedir()) }
}
