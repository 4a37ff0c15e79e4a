// The commands about DSH and the settings.
import { styleText } from 'node:util'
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

export async function doctor(session: Session): Promise<number> {
  const { engine } = await session.connect()
  const { say } = session.text
  const findings = (await engine.call('doctor', {})).map(({ id, ok, summary, mend }) => ({
    id,
    ok,
    summary: say(summary),
    mend: mend && say(mend),
  }))
  const ok = findings.every((finding) => finding.ok)
  session.print({ ok, findings }, () =>
    findings.flatMap((finding) => [
      `${finding.ok ? styleText('green', '✓') : styleText('red', '✗')} ${plain(finding.summary)}`,
      ...(finding.mend ? [`  ${plain(finding.mend)}`] : []),
    ]),
  )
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
