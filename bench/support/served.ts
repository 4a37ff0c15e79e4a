// The engine under `serve`, with a line to it.
import type { EngineClient } from '#shared/api/api.ts'
import { MOST_TASKS_EVER } from '#shared/plan/plan.ts'
import { required } from '#shared/run/lookup.ts'
import type { World } from '../../e2e/support/world.ts'
import { openEngine } from '../../src-main/engine/open.ts'
import type { BenchPlan } from './plans.ts'

export interface Served extends Pick<EngineClient, 'call' | 'onChange'>, AsyncDisposable {
  pid: number
  address: string
  /** Stages and approves the plan, and gives the run's id. */
  startRun: (plan: BenchPlan, workspace?: string) => Promise<string>
}

export async function serve(world: World): Promise<Served> {
  const server = world.cli('serve', '--port', '0')
  const address = await server.printed(/http:\/\/\S+(?=\s)/)
  const { call, onChange, shutDown } = await openEngine({ dataFolder: world.dataFolder })
  await call('saveSettings', { changes: { mostTasks: MOST_TASKS_EVER, language: 'en' } })
  return {
    call,
    onChange,
    address,
    pid: server.pid,
    async startRun(plan, workspace = world.workspace) {
      const { id, gates } = await call('stageRun', { workspace, plan: { text: JSON.stringify(plan) } })
      await call('answerGate', { gate: required(gates[0], 'a plan gate').id, answer: 'approve' })
      return id
    },
    async [Symbol.asyncDispose]() {
      await shutDown()
      await server.kill('SIGTERM')
    },
  }
}

/** Fails if the run stops short of that. */
export function untilFinished({ onChange }: Served, run: string, tasks: number): Promise<void> {
  return new Promise((resolve, reject) => {
    const stop = onChange((change) => {
      if (change.type !== 'run' || change.summary.id !== run) return
      const { finished, state, gates } = change.summary
      if (finished < tasks && state === 'running') return
      stop()
      if (finished >= tasks) resolve()
      else reject(new Error(`The run is ${state}: ${JSON.stringify(gates)}`))
    })
  })
}
