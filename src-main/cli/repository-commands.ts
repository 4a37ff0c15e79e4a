// The commands that set a repository up and try a run in it.
import { styleText } from 'node:util'
import { describeFailure } from '#shared/run/gate.ts'
import { passed } from '#shared/run/lookup.ts'
import type { Setup } from '#shared/setup.ts'
import { resolveUserPath } from '../paths.ts'
import { findRun } from './find-run.ts'
import { EXIT, plain, type Session } from './session.ts'

export interface SetupOptions extends Partial<Setup> {
  workspace: string
  approve?: boolean
}

export interface TryOptions {
  task?: string
  terminal?: boolean
  print?: boolean
}

const LISTS = ['prepare', 'checks', 'exclusive', 'copy'] as const

export async function setup(session: Session, options: SetupOptions): Promise<void> {
  const { engine } = await session.connectAsPerson()
  const workspace = resolveUserPath(options.workspace)
  const { approved, suggested, ignored } = await engine.call('getSetup', { workspace })
  const typed = Object.fromEntries(LISTS.flatMap((key) => (options[key] ? [[key, options[key].filter(Boolean)]] : [])))
  const proposed: Setup = { ...(approved ?? suggested), ...typed }
  const shown = options.approve ? await engine.call('saveSetup', { workspace, setup: proposed }) : proposed
  const isApproved = options.approve === true || (approved !== undefined && Object.keys(typed).length === 0)
  const { t } = session.text
  session.print({ approved: isApproved, ...shown, ignored }, () => [
    ...LISTS.flatMap((key) => [`${key}:`, ...shown[key].map((line) => `  ${plain(line)}`)]),
    t(isApproved ? 'cli.setupApproved' : 'cli.setupSuggested'),
  ])
}

export async function check(session: Session, id?: string): Promise<number> {
  const connection = await session.connectAsPerson()
  const { engine } = connection
  const run = await findRun(connection, id)
  const results = await engine.call('tryChecks', { run: run.id })
  const checks = await Promise.all(
    results.map(async (one) => ({ ...one, output: await engine.call('getCheckOutput', { check: one.id }) })),
  )
  session.print({ checks }, () =>
    checks.map((one) =>
      passed(one)
        ? `${styleText('green', '✓')} ${plain(one.command)}`
        : `${styleText('red', '✗')} ${plain(`${session.text.say(describeFailure(one))}\n${one.output}`)}`,
    ),
  )
  if (checks.length === 0) session.tell(session.text.t('cli.noChecks'))
  return checks.every(passed) ? EXIT.done : EXIT.failure
}

export async function tryOut(
  session: Session,
  id: string | undefined,
  { task, terminal, print }: TryOptions,
): Promise<void> {
  const connection = await session.connectAsPerson()
  const { engine } = connection
  const run = await findRun(connection, id)
  const lane = await engine.call('openLane', {
    run: run.id,
    task,
    in: print ? 'nothing' : terminal ? 'terminal' : 'editor',
  })
  session.print(lane, () => [lane.path])
}

export async function update(session: Session, id?: string): Promise<void> {
  const connection = await session.connectAsPerson()
  const { engine } = connection
  const run = await findRun(connection, id)
  const outcome = await engine.call('updateFromBase', { run: run.id })
  const { t } = session.text
  session.print({ outcome }, () => [
    t(`update.${outcome}`, { base: run.base.branch }),
    ...(outcome === 'current' ? [] : [t('cli.thenResume', { run: run.id })]),
  ])
}
