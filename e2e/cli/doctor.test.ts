import fs from 'node:fs'
import path from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { type EngineHandle, openEngine } from '../../src-main/engine/open.ts'
import { forever, read, type Script, submit, write, writeAndSubmit } from '../support/script.ts'
import { until, World } from '../support/world.ts'

let world: World
let engine: EngineHandle

beforeAll(async () => {
  world = await World.create()
  // The pinned DSH speaks Messages only through its adapter for other providers.
  const messages = {
    api: 'anthropic-messages',
    apiKeyEnv: 'DEEPSEEK_API_KEY',
    baseURL: world.env.DEEPSEEK_BASE_URL,
    models: [{ id: 'by-messages', contextWindow: 100_000, maxTokens: 4096 }],
  }
  world.put('../dsh/settings.yaml', JSON.stringify({ 'llm-pi-ai': { providers: { messages } } }))
  await Promise.all([world.startDsh(), world.serve()])
  engine = await openEngine({ dataFolder: world.dataFolder })
  await engine.call('connectDsh', {})
})
afterAll(async () => {
  await engine?.shutDown()
  await world.close()
})

async function live(script: Script) {
  world.model.script = script
  world.model.calls.length = 0
  const { findings, report } = await engine.call('doctor', { live: true })
  expect(await engine.call('snapshot', {})).toMatchObject({ runs: [], workspaces: [] })
  expect(await engine.call('listLanes', {})).toEqual([])
  expect(fs.existsSync(path.join(world.dataFolder, 'trial'))).toBe(false)
  return { trial: findings.at(-1)!, report }
}

test('the live check does a task in one model call, and leaves the model rules as they were', async () => {
  await engine.call('saveSettings', { changes: { modelRules: [{ match: 'reviewer', effort: 'max' }] } })
  const orders = () => fs.readFileSync(path.join(world.dshHome, 'control-room/orders.json'), 'utf8')
  const before = orders()

  const { code, stdout: report } = await world.cli('doctor', '--live', '--report')
  expect(code).toBe(0)
  expect(report).not.toMatch(/[✗–]/)
  expect(report).toMatch(/✓ confinement.*✓ live: A real task was done by deepseek.* in 1 model call\n.*✓ landing/s)
  expect(world.model.calls).toHaveLength(1)
  expect(orders()).toBe(before)
})

test('a refused key is named as the model’s step, and the report does not repeat it', async () => {
  const { trial, report } = await live(() => ({ status: 401, error: 'hunter2 is no key' }))
  expect(trial.parts?.at(-1)).toMatchObject({ id: 'model', ok: false })
  expect(JSON.stringify(trial)).toContain('hunter2 is no key')
  expect(report).toContain('(AUTH)')
  expect(report).not.toContain('hunter2')
})

test('the scripted model speaks Messages, over which a check that keeps failing is named', async () => {
  const listed = await (await fetch(`${world.env.DEEPSEEK_BASE_URL}/models`)).json()
  expect(listed.data[0]).toMatchObject({ id: 'deepseek-flash', api_capabilities: { anthropic_messages: {} } })
  await engine.call('saveSettings', { changes: { defaultRoute: { provider: 'messages', model: 'by-messages' } } })
  const { report } = await live(({ step }) =>
    step === 0
      ? {
          reasoning: 'Look first.',
          text: 'Reading.',
          calls: [read('README.md'), write('doctor.txt', 'no\n'), submit()],
        }
      : [submit()],
  )
  expect(report).toMatch(/✓ handIn.*✗ check.*git grep .* exited with 1/s)
  const last = world.model.calls.at(-1)
  expect(last).toMatchObject({ task: 'doctor', model: 'by-messages', tools: expect.arrayContaining(['task_submit']) })
  expect(last?.text).toMatch(/Reading\..*Prove that DSH Control Room works here/s)
})

test('it ends when DSH does, and is not begun without one', async () => {
  const cutShort = live(forever)
  await until(() => world.model.calls.length > 0, 'the request')
  await world.killDsh()
  expect((await cutShort).report).toMatch(/✓ session.*✗ model.*went away/s)
  expect((await live(writeAndSubmit)).report).toContain('no model was called')
})
