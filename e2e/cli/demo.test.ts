import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import type { EngineClient } from '#shared/api/api.ts'
import { connectApi } from '#shared/api/wire.ts'
import type { Transcript } from '#shared/conversation.ts'
import { connectLocally } from '#shared/local-socket.ts'
import { sendSignal } from '../../src-main/dsh/processes.ts'
import { type Command, until, World } from '../support/world.ts'

interface Report {
  state: string
  branch: string
  tasks: { id: string; state: string; checks: { exitCode: number | null }[] }[]
  gates: { id: string; kind: string }[]
}

const demoHomeOf = (world: World): string => path.join(world.dataFolder, 'demo', 'dsh')

/** Runs `demo`, and reaches its engine as the page would. */
async function openDemo(world: World): Promise<{ app: Command; engine: EngineClient }> {
  const app = world.cli('demo')
  await app.printed(/http:\/\/\S+\/demo/)
  const channel = await until(() => connectLocally(path.join(world.dataFolder, 'engine.json')), 'the engine')
  return { app, engine: connectApi(channel) }
}

/** Waits for a gate of that kind, and answers it. */
async function answer(engine: EngineClient, run: string, kind: string, choice: string, note?: string): Promise<void> {
  const { id: gate } = await until(
    async () =>
      (await engine.call('getRun', { run })).run.gates.find((one) => !one.closed && one.subject.kind === kind),
    `a gate of kind ${kind}`,
  )
  await engine.call('answerGate', { gate, answer: choice, note })
}

async function startAndApprove(engine: EngineClient): Promise<string> {
  const { id } = await engine.call('startDemo', {})
  await answer(engine, id, 'plan', 'yes')
  return id
}

async function finish(world: World, run: string, tasks = 11): Promise<Report> {
  const report = (await world.cli('resume', run, '--json')).json<Report>()
  expect(report).toMatchObject({ state: 'ready', gates: [{ kind: 'delivery' }] })
  expect(report.tasks.map(({ state }) => state)).toEqual(Array(tasks).fill('completed'))
  return report
}

const failedChecks = ({ tasks }: Report): string[] =>
  tasks.flatMap(({ id, checks }) => checks.filter(({ exitCode }) => exitCode !== 0).map(() => id))

test("two demos at once each answer requests for changes, mend one real bug, and leave the user's DSH alone", async () => {
  await using world = await World.create()
  world.prepareDemo()
  const { engine } = await openDemo(world)
  const [{ id: sentBack }, asked] = await Promise.all([engine.call('startDemo', {}), startAndApprove(engine)])
  await engine.call('askCaptain', { run: asked, text: 'Also handle euros' })
  await answer(engine, asked, 'proposal', 'revise', 'I said euros')
  await answer(engine, sentBack, 'plan', 'revise', 'Use fewer members')
  await answer(engine, sentBack, 'plan', 'revise', 'That is not what I asked')
  await answer(engine, sentBack, 'plan', 'yes')

  for (const [run, added] of [
    [asked, ['plan-2']],
    [sentBack, ['plan-2', 'plan-3', 'changelog']],
  ] as const) {
    const report = await finish(world, run, 11 + added.length)
    expect(report.tasks.map(({ id }) => id)).toEqual(expect.arrayContaining([...added]))
    expect(failedChecks(report)).toEqual(['amounts'])
    for (const { id: task } of report.tasks) {
      const { messages } = await engine.call('getConversation', { run, task })
      expect(messages.filter(({ tool }) => tool?.failed)).toEqual([])
    }
    expect(await world.cli('deliver', run)).toMatchObject({ code: 0 })
  }

  const { messages } = (await world.cli('transcript', '--task', 'amounts', '--json')).json<Transcript>()
  expect(
    messages
      .filter(({ kind }) => kind === 'tool-result')
      .map(({ text }) => text)
      .join('\n'),
  ).toMatch(/1998 !== 1999.*1998\.99/s)
  const review = (await world.cli('transcript', '--task', 'review')).stdout
  expect(review).toContain('0 of 200001 amounts changed')
  for (const project of ['tally', 'tally-2']) {
    const readme = fs.readFileSync(path.join(world.dataFolder, 'demo', 'projects', project, 'README.md'), 'utf8')
    expect(readme).toContain('West pays North 314.94')
  }
  expect(world.bridgedPids(demoHomeOf(world))).toHaveLength(1)
  expect(fs.existsSync(world.dshHome)).toBe(false)
  expect(world.model.calls).toEqual([])
})

test('the demo survives the death of its DSH and of the engine, which its DSH never outlives', async () => {
  await using world = await World.create()
  world.prepareDemo(0.2)
  const { app, engine } = await openDemo(world)
  const run = await startAndApprove(engine)
  const whenDone = (id: string): Promise<unknown> =>
    until(
      async () =>
        (await engine.call('getRun', { run })).run.tasks.find((task) => task.id === id)?.state === 'completed',
      `task ${id}`,
    )

  await whenDone('rules')
  const [first = Number.NaN] = world.bridgedPids(demoHomeOf(world))
  process.kill(first, 'SIGKILL')

  await whenDone('split')
  const second = await until(() => world.bridgedPids(demoHomeOf(world)).find((pid) => pid !== first), 'another DSH')
  expect(sendSignal(second, 0)).toBe(true)
  // The engine alone, not its process group.
  process.kill(app.pid, 'SIGKILL')
  await until(() => !world.bridgedPids(demoHomeOf(world)).includes(second), "the demo's DSH to shut down")
  await until(() => !sendSignal(second, 0), "the demo's DSH to end")

  expect(failedChecks(await finish(world, run))).toContain('amounts')
})
