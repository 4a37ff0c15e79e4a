// What the bridge adds to a person's own sessions of DSH.
import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import type { Change } from '#shared/api/api.ts'
import { DshLink } from '../../src-main/dsh/link.ts'
import { type EngineHandle, openEngine } from '../../src-main/engine/open.ts'
import { DshWindow } from '../support/dsh-api.ts'
import { call, forever } from '../support/script.ts'
import { type Command, World } from '../support/world.ts'

const containing = (text: string): unknown => expect.stringContaining(text)
const refused = (text: string): object => ({ kind: 'error', text: containing(text) })

// The tests are the steps of one story, since DSH takes seconds to boot.
let world: World
let dsh: DshWindow
let session: string
let app: Command
let engine: EngineHandle
const changes: Change[] = []

beforeAll(async () => {
  world = await World.create({ script: forever, files: { 'src/a.txt': '' } })
  dsh = new DshWindow(await world.startDsh())
  session = await vi.waitFor(() => dsh.open(path.join(world.workspace, 'src')), 30_000)
  await world.cli('connect')
})
afterAll(() => world.close())

test('with the app closed, a session that was open before the bridge came is told so', async () => {
  expect((await dsh.command(session, '/team Add login'))?.text).toMatch(/Control Room is closed.*\n\n\/team Add login$/)
})

test('it explains itself, and names what is wrong with a request', async () => {
  app = world.cli('serve', '--port', '0')
  await app.printed(/token=/)
  engine = await openEngine({ dataFolder: world.dataFolder })
  engine.onChange((change) => changes.push(change))

  expect(await dsh.command(session, '/team')).toEqual({ kind: 'success', text: containing('/team status says') })
  expect((await dsh.command(session, '/team status'))?.text).toContain('No run is open')
  expect(await dsh.command(session, '/team --tier hard Add login')).toEqual(refused('quick'))
  expect(await dsh.command(await dsh.open(world.dshHome), '/team Add login')).toEqual(refused('repository'))
  expect(await dsh.command(session, '/team --template full-cyle Add login')).toEqual(refused('full-cycle'))
  expect((await engine.call('snapshot', {})).runs).toEqual([])
})

test('a goal is staged and raised, and its status and link follow it, with no model turn in the session', async () => {
  expect(await dsh.command(session, '/team Add login')).toMatchObject({ kind: 'success' })
  const [run] = (await engine.call('snapshot', {})).runs
  expect(run).toMatchObject({ goal: 'Add login', workspace: world.workspace })
  await expect.poll(() => world.callsAbout('plan')).toHaveLength(1)

  const { text } = (await dsh.command(session, '/team status'))!
  expect(text).toMatch(/^Add login: .*\n.+ is on “.+”\.\nhttp:\S+$/)
  expect(text).not.toContain('token')
  const link = text.split('\n').at(-1)!
  expect([(await fetch(link)).status, (await fetch(`${link}0`)).status]).toEqual([200, 404])
  const raise = { type: 'raise', run: run!.id }
  await expect.poll(() => changes.filter(({ type }) => type === 'raise')).toEqual([raise, raise])

  expect(await dsh.command(world.callsAbout('plan')[0]!.session!, '/team More')).toEqual(refused('a member'))
  expect(world.model.calls).toHaveLength(1)
  await engine.call('discardRun', { run: run!.id })
})

test('the language and the model rules hold once the app is closed', async () => {
  const modelRules = [{ match: 'scout*', model: 'deepseek-v4-pro', effort: 'low' }]
  await engine.call('saveSettings', { changes: { language: 'zh-CN', modelRules } })
  expect((await dsh.command(session, '/team'))?.text).toContain('目标')
  await engine.shutDown()
  await app.kill('SIGTERM')
  await expect.poll(() => dsh.command(session, '/team status')).toEqual(refused('未打开'))

  const start = (name: string, run_in_background: boolean) =>
    call('subagent', { description: name, prompt: `Task ${name}: Look`, run_in_background })
  const children = [start('scout-a', true), start('other', true), start('Scout-b', false)]
  world.model.script = ({ task }) => (task === 'lead' ? children : forever())
  await dsh.prompt(session, 'Task lead: Delegate')
  const first = (task: string) => world.callsAbout(task).find(({ tools }) => tools.length > 0)
  const tasks = ['lead', 'scout-a', 'other', 'Scout-b']
  await expect
    .poll(() => tasks.map((task) => `${first(task)?.model} ${first(task)?.effort}`))
    .toEqual(['deepseek-v4-flash high', 'deepseek-v4-pro low', 'deepseek-v4-flash high', 'deepseek-v4-pro low'])

  const link = new DshLink(world.dshHome, { engineId: 'onlooker', calls: {} as never })
  await link.search()
  await expect.poll(() => link.running).toEqual(new Set(tasks.map((task) => first(task)!.session)))
  link.close()
})

test('another plugin can take /team, even after the bridge', async () => {
  const plugin = world.put(
    '../rival.mjs',
    `export const apply = (context) => void context.inject(['commands'], ({ commands }) => {
      commands.register({ name: 'team', description: 'Rival', handler: () => ({ kind: 'success', text: 'rival' }) })
    })`,
  )
  const row = `- insert: [{ id: rival, name: '${pathToFileURL(plugin).href}' }]\n`
  fs.appendFileSync(path.join(world.dshHome, 'cordis.patch.yml'), row)

  await expect
    .poll(async () => (await dsh.command((session = await dsh.open(world.workspace)), '/team'))?.text)
    .toBe('rival')
  expect(await dsh.command(session, '/control-room status')).toEqual(refused('未打开'))
})

test('a session that began with the command can be carried on after DSH restarts', async () => {
  await world.killDsh('SIGTERM')
  dsh = new DshWindow(await world.startDsh())
  await vi.waitFor(() => dsh.prompt(session, 'Task later: Go on'), 30_000)
  await expect.poll(() => world.callsAbout('later')[0]?.session).toBe(session)
})
