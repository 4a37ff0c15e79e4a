// One DSH for many tests, since it takes seconds to boot. Each has its own engine, data and repository.
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import type { Page } from '@playwright/test'
import { WebSocket } from 'ws'
import type { EngineClient } from '#shared/api/api.ts'
import { connectApi } from '#shared/api/wire.ts'
import { channelOverWebSocket } from '../../src-main/web/web-socket-channel.ts'
import { test as base, expect, expectAccessible } from './browser.ts'
import { writeAndSubmit } from './script.ts'
import { type Command, until, World } from './world.ts'

export const TEAM = [
  { name: 'ana', role: 'backend' },
  { name: 'bo', role: 'frontend' },
]

export class App {
  readonly world: World
  /** Sets the scene, and plays the other window. */
  readonly engine: EngineClient
  readonly #address: string

  constructor(world: World, engine: EngineClient, address: string) {
    this.world = world
    this.engine = engine
    this.#address = address
  }

  /** Gives the run's id. */
  async stage(goal: string, tasks: object[], members: object[] = TEAM): Promise<string> {
    const plan = { text: JSON.stringify({ goal, members, tasks }) }
    return (await this.engine.call('stageRun', { workspace: this.world.workspace, plan })).id
  }

  async start(goal: string, tasks: object[], members?: object[]): Promise<string> {
    const run = await this.stage(goal, tasks, members)
    await this.engine.call('answerGate', { gate: (await this.read(run)).gates[0].id, answer: 'approve' })
    return run
  }

  async read(run: string) {
    return (await this.engine.call('getRun', { run })).run
  }

  async open(page: Page, route: string): Promise<void> {
    await page.goto(`${this.#address}&${route}`)
  }

  /** The text of the last request about a task. */
  lastSeenBy(task: string): string | undefined {
    return this.world.callsAbout(task).at(-1)?.text
  }

  /** In light English and in dark Chinese. */
  async expectAccessible(page: Page): Promise<void> {
    for (const changes of [
      { language: 'zh-CN', theme: 'dark' },
      { language: 'en', theme: 'light' },
    ]) {
      await this.engine.call('saveSettings', { changes })
      await expect(page.locator('html')).toHaveAttribute('lang', changes.language)
      await expectAccessible(page)
    }
  }

  /** Their members would go on in the DSH that the next test uses. */
  async discardRuns(): Promise<void> {
    const { runs } = await this.engine.call('snapshot', {})
    // One that has ended, even just now, is refused.
    await Promise.allSettled(runs.map(({ id }) => this.engine.call('discardRun', { run: id })))
  }
}

class Apps {
  readonly #world: World
  #server?: Command
  #count = 0

  constructor(world: World) {
    this.#world = world
  }

  /** The last engine ends only now, when no page is left to miss it. */
  async next(): Promise<App> {
    const world = this.#world
    await this.#server?.kill('SIGTERM')
    // Moved, not removed: a member's last command may still be writing in its lane.
    const aside = `-before-${++this.#count}`
    for (const folder of [world.dataFolder, world.workspace]) fs.renameSync(folder, folder + aside)
    world.createRepository(path.basename(world.workspace))

    this.#server = world.cli('serve', '--port', '0')
    const address = await this.#server.printed(/http:\/\/\S+(?=\s)/)
    const { host, hash } = new URL(address)
    const socket = new WebSocket(`ws://${host}/api?${hash.slice(1)}`)
    await once(socket, 'open')
    const engine = connectApi(channelOverWebSocket(socket))
    await until(async () => (await engine.call('detectDsh', {})).state === 'connected', 'DSH')
    Object.assign(world.model, { script: writeAndSubmit, latencyMs: 0 })
    world.model.calls.length = 0
    return new App(world, engine, address)
  }
}

export const test = base.extend<{ app: App }, { apps: Apps }>({
  apps: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      await using world = await World.connected()
      await use(new Apps(world))
    },
    { scope: 'worker' },
  ],
  async app({ apps }, use) {
    const app = await apps.next()
    await use(app)
    await app.discardRuns()
  },
})

/** Presses a key as an input method does while it composes text. */
export async function pressWhileComposing(page: Page, key: 'Enter' | 'Escape'): Promise<void> {
  const session = await page.context().newCDPSession(page)
  await session.send('Input.imeSetComposition', { text: 'ni', selectionStart: 2, selectionEnd: 2 })
  await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, code: key, windowsVirtualKeyCode: 229 })
  await session.send('Input.insertText', { text: '你' })
  await session.detach()
}
