// Drives runs through the API, as the app does, on the engine of a running `serve`.
import { beforeAll } from 'vitest'
import { openGates } from '#shared/run/gate.ts'
import { runState } from '#shared/run/progress.ts'
import { planOf } from '#shared/run/revision.ts'
import { openEngine } from '../../src-main/engine/open.ts'
import { writeAndSubmit } from './script.ts'
import { until } from './world.ts'

export function sharedEngine(newProject) {
  let handle
  beforeAll(async () => {
    const { world } = newProject(writeAndSubmit)
    await world.serve()
    handle = await openEngine({ dataFolder: world.dataFolder })
    return () => handle.shutDown()
  })
  const engine = { call: (method, input = {}) => handle.call(method, input) }

  async function start(project, tasks, plan = {}) {
    const text = JSON.stringify({ goal: 'Steer', members: [{ name: 'ana' }, { name: 'bo' }], tasks, ...plan })
    const { id, gates } = await engine.call('stageRun', { workspace: project.folder, plan: { text } })
    await engine.call('answerGate', { gate: gates[0].id, answer: 'approve' })
    const call = (method, input = {}) => engine.call(method, { run: id, ...input })
    const read = async () => (await call('getRun')).run
    const when = (holds) => until(() => read().then((run) => holds(run) && run), holds.toString())
    const gate = async (kind) => {
      const find = (run) => openGates(run).find(({ subject }) => subject.kind === kind)
      return find(await when(find))
    }
    return {
      call,
      read,
      when,
      gate,
      ready: () => when((run) => runState(run) === 'ready'),
      asked: (count) => until(() => project.world.model.calls.length >= count, `request ${count}`),
      async answer(kind, answer, note?) {
        const open = await gate(kind)
        await engine.call('answerGate', { gate: open.id, answer, note })
        return open
      },
      async revise(edit) {
        const run = await read()
        const edited = structuredClone(planOf(run))
        edit(edited)
        return call('revisePlan', { planRevision: run.planRevision, plan: edited })
      },
    }
  }
  return { engine, start }
}
