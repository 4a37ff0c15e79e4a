// Proves on a person's own machine what no test without Electron can. Only a positive sign passes a step.
import { once } from 'node:events'
import path from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { app } from 'electron'
import { connectApi } from '#shared/api/wire.ts'
import { errorText } from '#shared/problem.ts'
import { defaultDataFolder } from '../paths.ts'
import { problemsOf } from './engine-thread.ts'
import {
  SELF_TEST_LIMIT_MS,
  SELF_TEST_STEPS,
  type SelfTestStep,
  type Verdict,
  VERDICT_MARK,
} from './launch-protocol.ts'
import type { OpenApp } from './open-app.ts'
import { channelOver } from './port-channel.ts'
import { say } from './text.ts'

/** Folders of its own, so that it drives none of the person's runs, meets no DSH, and works while the app is open. */
export function isolateSelfTest(): void {
  const folder = path.join(defaultDataFolder(), 'self-test')
  process.env.DSH_CONTROL_ROOM_HOME = folder
  process.env.DSH_HOME = path.join(folder, 'dsh')
}

export async function runSelfTest(opened: OpenApp): Promise<void> {
  const verdict = await judge(opened)
  console.log(VERDICT_MARK + JSON.stringify(verdict))
  await opened.engine.shutDown()
  app.exit(verdict.passed ? 0 : 1)
}

async function judge(opened: OpenApp): Promise<Verdict> {
  const { engine, window } = opened
  const [answered, drawn] = [once(engine, 'standing'), once(window, 'drawn')]
  const steps: Record<SelfTestStep, () => Promise<unknown>> = {
    window: () => window.load(),
    engine: () => answered,
    page: () => drawn,
    search: () => connectApi(channelOver(engine.connect())).call('searchSessions', { text: 'self-test', waits: true }),
  }
  const fault = firstFault(opened)
  const verdict: Verdict = { passed: true, electron: process.versions.electron, steps: [] }
  for (const step of SELF_TEST_STEPS) {
    const failure = await Promise.race([steps[step]().then(() => undefined, describe), fault])
    verdict.steps.push({ step, failure })
    if (failure !== undefined) return { ...verdict, passed: false }
  }
  return verdict
}

function firstFault({ engine, window }: OpenApp): Promise<string> {
  const { webContents } = window.native
  // A dialog would wait for a person.
  engine.removeAllListeners('given-up')
  return new Promise((resolve) => {
    engine.on('given-up', (cause) => resolve(describe(cause)))
    webContents.on('preload-error', (_event, _file, error) => resolve(describe(error)))
    webContents.on('render-process-gone', (_event, { reason }) => resolve(reason))
    webContents.on('console-message', ({ level, message }) => level === 'error' && resolve(message))
    void delay(SELF_TEST_LIMIT_MS, `ETIMEDOUT (${SELF_TEST_LIMIT_MS / 1000} s)`, { ref: false }).then(resolve)
  })
}

function describe(cause: unknown): string {
  return (
    problemsOf(cause)
      ?.map((problem) => say(problem.message))
      .join(' ') ?? errorText(cause)
  )
}
