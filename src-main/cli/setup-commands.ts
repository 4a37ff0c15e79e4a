// The commands about DSH and the settings.
import { styleText } from 'node:util'
import { type DoctorFinding, markOf } from '#shared/dsh.ts'
import { message } from '#shared/i18n/message.ts'
import { suggestion } from '#shared/plan/fault.ts'
import { Refusal } from '#shared/problem.ts'
import { EXIT, plain, type Session } from './session.ts'

export async function connect(session: Session, options: { start?: boolean }): Promise<void> {
  const { engine } = await session.connectAsPerson()
  const status = await engine.call('connectDsh', options)
  session.print(status, () => [session.text.t('cli.connected', { version: status.version ?? '', home: status.home })])
}

export async function disconnect(session: Session): Promise<void> {
  const { engine } = await session.connectAsPerson()
  const status = await engine.call('disconnectDsh', {})
  session.print(status, () => [session.text.t('cli.disconnected', { home: status.home })])
}

export interface DoctorOptions {
  live?: boolean
  report?: boolean
}

const MARK_COLOURS = { '✓': 'green', '–': 'dim', '✗': 'red' } as const

export async function doctor(session: Session, { live, report: asReport }: DoctorOptions): Promise<number> {
  const { engine } = await (live ? session.connectAsPerson() : session.connect())
  const { say, t } = session.text
  if (live) session.tell(t('dsh.doctor.live.cost'))
  const { findings, report } = await engine.call('doctor', { live })
  const ok = findings.every((finding) => finding.ok)
  const inWords = (finding: DoctorFinding): object => ({
    ...finding,
    summary: say(finding.summary),
    mend: finding.mend && say(finding.mend),
    parts: finding.parts?.map(inWords),
  })
  const linesOf = (finding: DoctorFinding): string[] => [
    `${styleText(MARK_COLOURS[markOf(finding)], markOf(finding))} ${plain(say(finding.summary))}`,
    ...(finding.mend ? [`  ${plain(say(finding.mend))}`] : []),
    ...(finding.parts ?? []).flatMap(linesOf).map((line) => `  ${line}`),
  ]
  if (asReport) session.print({ ok, report }, () => [plain(report)])
  else session.print({ ok, findings: findings.map(inWords) }, () => findings.flatMap(linesOf))
  return ok ? EXIT.done : EXIT.failure
}

export async function settings(session: Session, key?: string, typed?: string): Promise<void> {
  const { engine, snapshot } = await session.connectAsPerson()
  let values: Record<string, unknown> = snapshot.settings
  if (key !== undefined && !Object.hasOwn(values, key)) {
    throw new Refusal('input', message('cli.noSetting', { key, hint: suggestion(key, Object.keys(values)) }))
  }
  if (key !== undefined && typed !== undefined) {
    values = await engine.call('saveSettings', {
      changes: { [key]: typeof values[key] === 'string' ? typed : asJson(typed) },
    })
  }
  const shown = key === undefined ? values : { [key]: values[key] }
  session.print(shown, () => Object.entries(shown).map(([name, value]) => `${name}: ${JSON.stringify(value)}`))
}

function asJson(typed: string): unknown {
  try {
    return JSON.parse(typed)
  } catch {
    // The setting's own schema says what it expected.
    return typed
  }
}
