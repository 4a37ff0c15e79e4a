// The person of a soak. They approve and deliver, and any other question means that a kill was not recovered from.
import assert from 'node:assert/strict'
import type { ApiInput, ApiMethod } from '#shared/api/api.ts'
import { Refusal } from '#shared/problem.ts'
import { openGates } from '#shared/run/gate.ts'
import type { Run } from '#shared/run/run.ts'
import { until, type World } from '../support/world.ts'
import type { Killer } from './killer.ts'
import { planFor } from './work.ts'

const RUN_LIMIT_MS = 10 * 60_000

/** Takes one run from its plan to the user's branch. */
export async function seeThrough(world: World, killer: Killer, round: number): Promise<Run> {
  /** Undefined if the engine is down, or dies before it answers. */
  const call = <Method extends ApiMethod>(method: Method, input: ApiInput<Method>) =>
    killer.engine?.call(method, input).catch((error: unknown) => {
      if (!(error instanceof Refusal) || error.problems[0]?.message.key !== 'problem.engineGone') throw error
    })
  const plan = { text: planFor(world, round) }
  const { id } = await until(() => call('stageRun', { workspace: world.workspace, plan }), 'a staged run')
  const acknowledged = new Set<string>()
  let movesBranch = round % 2 === 0

  async function attend() {
    const run = (await call('getRun', { run: id }))?.run
    for (const { id: gate, subject } of run ? openGates(run) : []) {
      assert(!acknowledged.has(gate), `The answer to ${gate} was lost`)
      const isExpected = subject.kind === 'plan' || (subject.kind === 'delivery' && !subject.obstacle)
      assert(isExpected, `Run ${id} needs a person: ${JSON.stringify(subject)}`)
      if (subject.kind === 'delivery' && movesBranch) {
        movesBranch = false
        world.git('add', world.put(`own-${round}.txt`, 'mine\n'))
        world.git('commit', '--message', `Own work ${round}`)
      }
      if (await call('answerGate', { gate, answer: 'yes' })) acknowledged.add(gate)
    }
    return run?.phase === 'delivered' && run
  }
  return until(attend, `the delivery of run ${id}`, RUN_LIMIT_MS)
}
