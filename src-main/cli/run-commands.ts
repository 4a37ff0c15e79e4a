// The commands about runs.
import { styleText } from 'node:util'
import type { ApiInput } from '#shared/api/api.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { type DeliveryWishes, SQUASHED } from '#shared/run/delivery.ts'
import { ANSWERS, answersTo, openGates } from '#shared/run/gate.ts'
import { runState, type RunState } from '#shared/run/progress.ts'
import { resolveUserPath } from '../paths.ts'
import { evidenceOf } from './evidence.ts'
import { findRun } from './find-run.ts'
import { driveRun, isAtRest } from './follow.ts'
import { runReport } from './report.ts'
import { headline, nextSteps, oneLine, taskLines } from './run-text.ts'
import { type Connection, EXIT, plain, type Session } from './session.ts'

export interface AnswerOptions {
  answer?: string
  member?: string
  note?: string
}

export interface DeliverOptions {
  squash?: boolean
  message?: string
  branch?: string
  push?: string
  pullRequest?: boolean
}

export interface TranscriptOptions {
  run?: string
  task?: string
  file?: string
}

export async function resume(session: Session, id?: string): Promise<number> {
  const connection = await session.connectAsPerson()
  const { engine } = connection
  const found = await findRun(connection, id)
  if (found.paused) await engine.call('pauseRun', { run: found.id, paused: false })
  const { dsh } = connection.snapshot
  // A DSH without the bridge would never come back by itself.
  if (found.dsh === 'user' && !dsh.bridgeInstalled && !isAtRest({ ...found, paused: false })) {
    throw new Refusal('failure', message('cli.notConnected'))
  }
  await driveRun(session, connection, found.id)
  return report(session, connection, found.id, 'ready')
}

export async function status(session: Session, id?: string): Promise<void> {
  const connection = await session.connect({ onlyReports: true })
  await report(session, connection, id === undefined ? id : (await findRun(connection, id)).id)
}

export async function list(session: Session): Promise<void> {
  const { snapshot } = await session.connect({ onlyReports: true })
  const runs = snapshot.runs.map(({ id, state, goal, workspace, branch }) => ({ id, state, goal, workspace, branch }))
  const { t } = session.text
  const lines = runs.map(
    (one) =>
      `${one.id}  ${t(`runState.${one.state}`)}  ${oneLine(one.goal).slice(0, 80)}  ${styleText('dim', oneLine(one.workspace))}`,
  )
  session.print({ runs }, () => (lines.length > 0 ? lines : [t('problem.noRuns')]))
}

export async function answer(
  session: Session,
  name: string,
  { answer: typed = 'yes', note, member }: AnswerOptions,
): Promise<number> {
  const connection = await session.connectAsPerson()
  // `status` prints a colon after the id, which is easily copied with it.
  const gate = name
    .trim()
    .toLowerCase()
    .replace(/[:：]$/, '')
  const { runs } = connection.snapshot
  const open = runs.flatMap(({ gates }) => gates).find(({ id }) => id === gate)
  const ofRun = runs.find(({ id }) => id === gate)?.gates.map(({ id }) => id) ?? []
  if (ofRun.length > 0) throw new Refusal('input', message('cli.noOpenGate', { gate, gates: ofRun }))
  const given = [...ANSWERS, 'yes' as const, 'no' as const].find((known) => known === typed.trim().toLowerCase())
  if (given) return record(session, connection, { gate, answer: given, note, member })
  throw new Refusal(
    'input',
    open
      ? message('problem.wrongAnswer', { answer: typed, answers: answersTo(open) })
      : message('problem.noGate', { gate }),
  )
}

function wishesOf({ squash, message: text, branch, push, pullRequest }: DeliverOptions): DeliveryWishes {
  const remote = push ?? (pullRequest ? 'origin' : undefined)
  const asOne = text === undefined ? { squash } : { squash: true, messages: { [SQUASHED]: text } }
  return { ...asOne, branch, push: remote === undefined ? undefined : { remote, pullRequest } }
}

export async function deliver(session: Session, name: string, options: DeliverOptions): Promise<number> {
  const connection = await session.connectAsPerson()
  const found = await findRun(connection, name)
  const { id } = found
  const gate = openGates(found).find(({ subject }) => subject.kind === 'delivery')
  if (gate) return record(session, connection, { gate: gate.id, answer: 'deliver', wishes: wishesOf(options) })
  const state = runState(found)
  if (state === 'delivered' || found.delivering) return finishDelivery(session, connection, id)
  throw new Refusal(
    state === 'waiting' ? 'needs-person' : 'input',
    message('cli.notReady', { run: id, state: message(`runState.${state}`) }),
  )
}

export async function discard(session: Session, name: string): Promise<void> {
  const connection = await session.connectAsPerson()
  const { id } = await findRun(connection, name)
  await connection.engine.call('discardRun', { run: id })
  await report(session, connection, id)
}

export async function transcript(session: Session, { run: id, task, file }: TranscriptOptions): Promise<void> {
  if ((file === undefined) === (task === undefined)) throw new Refusal('input', message('cli.transcriptNeeds'))
  const connection = await session.connect()
  const { engine } = connection
  const conversation =
    task === undefined
      ? await engine.call('readLog', { file: resolveUserPath(file ?? '') })
      : await engine.call('getConversation', { run: (await findRun(connection, id)).id, task })
  session.print(conversation, () =>
    conversation.messages.map(
      ({ kind, tool, text }) =>
        `${styleText('bold', oneLine(`[${tool ? `${kind} ${tool.name}` : kind}]`))}\n${plain(text)}\n`,
    ),
  )
  const { t } = session.text
  if (conversation.messages.length === 0) session.tell(t('cli.noMessages'))
  if (conversation.isNewer) session.tell(t('conversation.gaps.newer'))
  for (const kind of ['damaged', 'unknown'] as const) {
    const count = conversation.skipped[kind]
    if (count > 0) session.tell(t(`conversation.gaps.${kind}`, { count }))
  }
}

/** An answer starts no task, but one that says "deliver" is seen through. */
async function record(session: Session, connection: Connection, reply: ApiInput<'answerGate'>): Promise<number> {
  const { id } = await connection.engine.call('answerGate', reply)
  const { run: answered } = await connection.engine.call('getRun', { run: id })
  const given = answered.gates.find((gate) => gate.id === reply.gate)?.closed?.answer
  if (given === 'deliver') return finishDelivery(session, connection, id)
  return report(session, connection, id)
}

async function finishDelivery(session: Session, connection: Connection, id: string): Promise<number> {
  if ((await connection.engine.call('getRun', { run: id })).run.delivering) await driveRun(session, connection, id)
  return report(session, connection, id, 'delivered')
}

/** Prints the run. With a `goal`, the exit code says whether the run has reached it. */
export async function report(session: Session, connection: Connection, id?: string, goal?: RunState): Promise<number> {
  const { engine } = connection
  const live = await engine.call('getRun', { run: id })
  const { run: reported } = live
  const connected =
    reported.dsh === 'demo'
      ? (await engine.call('snapshot', {})).demo.step === 'running'
      : (await engine.call('detectDsh', {})).state === 'connected'
  const { text } = session
  const evidence = await evidenceOf(connection, reported, text)
  const steps = nextSteps(reported, evidence, text)
  session.print(session.json && runReport(live, connected, evidence, text), () => [
    `${styleText('bold', oneLine(reported.goal))}  ${styleText('dim', oneLine(reported.workspace))}`,
    headline(reported, text),
    '',
    ...taskLines(live, reported.tasks, connected, text),
    '',
    ...steps,
  ])

  const state = runState(reported)
  if (!goal || state === goal || state === 'delivered') return EXIT.done
  // With `--json` the report is for a program, so the person reading stderr is told as well.
  if (session.json) for (const line of steps) session.tell(line)
  return state === 'discarded' ? EXIT.failure : EXIT['needs-person']
}
