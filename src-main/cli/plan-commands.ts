// The commands that stage a run, ask for a change to its plan, and read its artifacts.
import { styleText } from 'node:util'
import type { EngineClient } from '#shared/api/api.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { artifactsOf } from '#shared/run/artifacts.ts'
import type { Tier } from '#shared/run/charter.ts'
import { openGates } from '#shared/run/gate.ts'
import type { RunSummary } from '#shared/run/progress.ts'
import { resolveUserPath } from '../paths.ts'
import { findRun } from './find-run.ts'
import { driveRun } from './follow.ts'
import { report } from './run-commands.ts'
import { oneLine } from './run-text.ts'
import { plain, type Session } from './session.ts'

interface GoalOptions {
  goal?: string
  team?: string
  template?: string
  tier?: Tier
  profile?: string
  artifactsOnly?: boolean
  attach?: string[]
}

export interface RunOptions extends GoalOptions {
  workspace: string
  approve?: boolean
  fromLastCommit?: boolean
}

export async function run(session: Session, file: string | undefined, options: RunOptions): Promise<number> {
  const { workspace: _, approve, fromLastCommit, ...forGoal } = options
  const isClear = file === undefined ? forGoal.goal !== undefined : Object.keys(forGoal).length === 0
  if (!isClear) throw new Refusal('input', message('cli.runNeeds'))
  // A goal sets the captain to work, which a member must not be able to do.
  const connection = await (approve || file === undefined ? session.connectAsPerson() : session.connect())
  const { engine } = connection
  session.sourceFile = file ?? ''
  const { id, state } = await stage(engine, file, options)
  if (state === 'running') await driveRun(session, connection, id)

  const gate = openGates((await engine.call('getRun', { run: id })).run).find(
    ({ subject }) => subject.kind === 'plan' && (fromLastCommit || subject.modified.length === 0),
  )
  if (approve && gate) {
    await engine.call('answerGate', { gate: gate.id, answer: 'approve' }).catch((error: unknown) => {
      // The run is staged, and the report shows what holds its gate.
      if (Refusal.from(error).kind !== 'needs-person') throw error
    })
    await driveRun(session, connection, id)
  }
  return report(session, connection, id, approve ? 'ready' : 'staged')
}

async function stage(engine: EngineClient, file: string | undefined, options: RunOptions): Promise<RunSummary> {
  const { goal = '', team, template, tier, profile, artifactsOnly, attach = [] } = options
  const place = { workspace: resolveUserPath(options.workspace), needsDsh: options.approve }
  if (file !== undefined) {
    // Read here: in the app's process, `/dev/stdin` and a shell's `<(…)` would mean something else.
    const text = await (await import('../runs/desk.ts')).readPlanFile(resolveUserPath(file))
    return engine.call('stageRun', { ...place, plan: { text } })
  }
  const attachments = attach.map((one) => ({ file: resolveUserPath(one) }))
  return engine.call('stageGoal', { ...place, goal, team, template, tier, profile, artifactsOnly, attachments })
}

export async function ask(session: Session, text: string, id?: string): Promise<number> {
  const connection = await session.connectAsPerson()
  const found = await findRun(connection, id)
  await connection.engine.call('askCaptain', { run: found.id, text })
  return report(session, connection, found.id)
}

export async function artifacts(session: Session, name?: string, id?: string): Promise<void> {
  const connection = await session.connect()
  const found = await findRun(connection, id)
  if (name !== undefined) {
    const text = await connection.engine.call('readArtifact', { run: found.id, name })
    return session.print({ name, text }, () => [plain(text)])
  }
  const { t } = session.text
  const listed = artifactsOf(found).map(({ name: own, task, member, length, isDraft }) => ({
    name: own,
    task,
    member,
    length,
    isDraft,
  }))
  const lines = listed.map((one) => {
    const facts = [one.task, one.member, one.isDraft && t('cli.draft')].filter(Boolean).join(' · ')
    return `${oneLine(one.name)}  ${styleText('dim', oneLine(facts))}`
  })
  session.print({ artifacts: listed }, () => (lines.length > 0 ? lines : [t('cli.noArtifacts')]))
}
