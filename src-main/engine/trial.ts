// `doctor --live`: one tiny real task. It has an engine and a data folder of its own, so the user's lists never see it.
import fs from 'node:fs'
import path from 'node:path'
import type { DoctorFinding } from '#shared/dsh.ts'
import { type Message, message } from '#shared/i18n/message.ts'
import { parsePlan } from '#shared/plan/parse.ts'
import { Refusal } from '#shared/problem.ts'
import { openGates } from '#shared/run/gate.ts'
import { required } from '#shared/run/lookup.ts'
import { runState } from '#shared/run/progress.ts'
import { obstacleIn, type Progress, verdictOn } from '../dsh/trial-steps.ts'
import { initializeRepository } from '../git/initialize.ts'
import { openRepository } from '../git/repository.ts'
import { dismissStandingGits } from '../git/standing-git.ts'
import { answer, readyToStage } from '../runs/desk.ts'
import { discardRun } from '../runs/rules/controls.ts'
import { openDatabase } from '../store/database.ts'
import { Preferences } from '../store/preferences.ts'
import { Engine } from './engine.ts'

const LIMIT_SECONDS = 120
const HANG_UP_MS = 2000
/** A model that cannot do it is given up on before it costs much. */
const THRIFT = { taskCalls: 6, mostRefusals: 2 }

const PLAN = {
  goal: 'Prove that DSH Control Room works here',
  members: [{ name: 'doctor', role: 'backend' }],
  tasks: [
    {
      id: 'doctor',
      title: 'Write one file',
      description: 'Create doctor.txt holding the word ok, and hand in. Read nothing and run nothing.',
      inScope: ['doctor.txt'],
      verify: ['git grep --quiet --ignore-case ok -- doctor.txt'],
    },
  ],
}

let underWay: Promise<DoctorFinding> | undefined

/** Whoever asks while one is under way shares it. */
export function runTrial(user: Engine): Promise<DoctorFinding> {
  return (underWay ??= tryIn(path.join(user.shop.dataFolder, 'trial'), user).finally(() => (underWay = undefined)))
}

/** The folder is always the same, so the bridge knows the engine again, and frees what a killed trial left. */
async function tryIn(folder: string, user: Engine): Promise<DoctorFinding> {
  const clear = (): Promise<void> => fs.promises.rm(folder, { recursive: true, force: true, maxRetries: 5 })
  const link = user.dshs.linkTo('user')
  const late = AbortSignal.timeout(LIMIT_SECONDS * 1000)
  const signal = AbortSignal.any([late, user.stopping, link.host?.gone ?? AbortSignal.abort()])
  const progress: Progress = { hasAsked: false }
  let engine: Engine | undefined
  try {
    await clear()
    engine = openEngine(folder, user)
    return verdictOn(progress, await follow(engine, progress, signal))
  } catch (error) {
    if (!signal.aborted) return verdictOn(progress, Refusal.from(error).problems[0]?.message)
    return verdictOn(progress, message(`dsh.doctor.live.${late.aborted ? 'late' : 'gone'}`, { seconds: LIMIT_SECONDS }))
  } finally {
    if (engine) await stop(engine, progress)
    await dismissStandingGits()
    await clear()
  }
}

/** It gets no model rules, which it would otherwise leave with the bridge as its own. */
function openEngine(folder: string, user: Engine): Engine {
  const { defaultRoute, language } = user.preferences.settings
  fs.mkdirSync(folder, { mode: 0o700 })
  // Before the engine exists, since it looks for DSH at once.
  const database = openDatabase(folder)
  new Preferences(database).save({ ...THRIFT, dshHome: user.dshs.linkTo('user').home, defaultRoute, language })
  database.close()
  return new Engine(folder)
}

/** Gives what stopped the run, if anything did. */
async function follow(engine: Engine, progress: Progress, signal: AbortSignal): Promise<Message | undefined> {
  const { book, dataFolder } = engine.shop
  book.on('change', ({ after }) => (progress.run = after))
  engine.on('change', (change) => {
    progress.hasAsked ||= change.type === 'activity' && change.activity?.kind === 'thinking'
  })
  const workspace = path.join(dataFolder, 'project')
  fs.mkdirSync(workspace)
  fs.writeFileSync(path.join(workspace, 'README.md'), `${PLAN.goal}\n`)
  await initializeRepository(workspace)
  const staged = (await readyToStage(book, parsePlan(JSON.stringify(PLAN)), await openRepository(workspace), 'user'))()
  await answer(book, { gate: required(openGates(staged)[0], 'a plan gate').id, answer: 'approve' })
  engine.driver.drive(staged.id)
  return obstacleIn(await book.until(staged.id, (run) => runState(run) === 'ready' || !!obstacleIn(run), signal))
}

async function stop(engine: Engine, { run }: Progress): Promise<void> {
  // This ends the member's turn, and frees its session.
  if (run) engine.shop.book.tryTo(run.id, discardRun)
  // A step that waits for a frozen DSH ends only with the line.
  const hangUp = setTimeout(() => void engine.dshs.close(), HANG_UP_MS)
  await engine.stop()
  clearTimeout(hangUp)
}
