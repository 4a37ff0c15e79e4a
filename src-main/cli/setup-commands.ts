// The commands about DSH, the settings and the data folder.
import { styleText } from 'node:util'
import { message } from '#shared/i18n/message.ts'
import { suggestion } from '#shared/plan/fault.ts'
import { Refusal } from '#shared/problem.ts'
import { defaultDataFolder } from '../paths.ts'
import { EXIT, plain, requirePerson, type Session } from './session.ts'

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

export async function lanes(session: Session, { clean }: { clean?: boolean }): Promise<number> {
  const { engine } = await session.connectAsPerson()
  const uses = await engine.call(clean ? 'cleanLanes' : 'listLanes', {})
  const { t } = session.text
  const lines = uses.map(({ bytes, state, path, failure = '' }) =>
    `${(bytes / 1e6).toFixed(1).padStart(9)} MB  ${t(`lane.${state}`)}  ${path}  ${plain(failure)}`.trimEnd(),
  )
  session.print({ lanes: uses }, () => (lines.length > 0 ? lines : [t('lane.none')]))
  return uses.some(({ failure }) => failure) ? EXIT.failure : EXIT.done
}

export async function restore(session: Session): Promise<void> {
  requirePerson()
  const { restoreBackup } = await import('../store/backup.ts')
  const restored = restoreBackup(defaultDataFolder())
  session.print(restored, () => [
    session.text.t('cli.restored', { time: new Date(restored.savedAt).toLocaleString(), path: restored.keptAs }),
  ])
}

function asJson(typed: string): unknown {
  try {
    return JSON.parse(typed)
  } catch {
    // The setting's own schema says what it expected.
    return typed
  }
}
