// The demo: a real DSH, real tools and real checks on a small project. Only the model is scripted.
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import type { DemoStatus } from '#shared/dsh.ts'
import type { Language } from '#shared/i18n/translate.ts'
import { type DshProcess, whenBridged } from '../dsh/dsh-process.ts'
import type { DshLink } from '../dsh/link.ts'
import { endTree } from '../dsh/processes.ts'
import { initializeRepository } from '../git/initialize.ts'
import { resourcePath } from '../paths.ts'
import { startDemoDsh } from './demo-dsh.ts'
import { loadDemoScript } from './demo-script.ts'
import { demoTexts } from './demo-texts.ts'
import { ModelServer } from './model-server.ts'
import { installPinnedDsh } from './pinned-dsh.ts'

const PROJECT_NAME = 'tally'
const SHUTDOWN_LIMIT_MS = 3000

export class Demo {
  readonly #folder: string
  readonly #link: DshLink
  readonly #onChange: (status: DemoStatus) => void
  #status: DemoStatus = { step: 'idle' }
  #current?: { started: Promise<void>; stopping: AbortController }
  #dsh?: DshProcess

  constructor(dataFolder: string, link: DshLink, onChange: (status: DemoStatus) => void) {
    this.#folder = path.join(dataFolder, 'demo')
    this.#link = link
    this.#onChange = onChange
  }

  status(): DemoStatus {
    return this.#status
  }

  /** Resolves once the demo's DSH is connected. After a failure, or once that DSH has ended, it starts afresh. */
  async start(): Promise<void> {
    // The link hears of a dead DSH before we do.
    if (this.#status.step === 'running' && !this.#link.host) await this.#endDsh()
    if (!this.#current) {
      const stopping = new AbortController()
      const started = this.#launch(stopping.signal).catch(async (error: unknown) => {
        await this.#endDsh()
        throw error
      })
      this.#current = { started, stopping }
    }
    return this.#current.started
  }

  /** A fresh copy each time, so that an earlier demo's repository stays as the person left it. */
  async createProject(language: Language): Promise<{ workspace: string; goal: string }> {
    const projects = path.join(this.#folder, 'projects')
    fs.mkdirSync(projects, { recursive: true })
    let workspace = path.join(projects, PROJECT_NAME)
    for (let copy = 2; fs.existsSync(workspace); copy++) workspace = path.join(projects, `${PROJECT_NAME}-${copy}`)
    fs.cpSync(resourcePath('demo/project'), workspace, { recursive: true })
    await initializeRepository(workspace)
    return { workspace, goal: demoTexts(language).plan.goal }
  }

  async stop(): Promise<void> {
    this.#current?.stopping.abort()
    await this.#current?.started.catch(() => {})
    await this.#endDsh()
  }

  async #launch(signal: AbortSignal): Promise<void> {
    const script = await installPinnedDsh(path.join(this.#folder, 'pinned-dsh'), {
      signal,
      onProgress: (packages, total) => this.#report({ step: 'installing', packages, total }),
    })
    this.#report({ step: 'starting' })
    const model = await ModelServer.start(loadDemoScript(Number(process.env.DSH_CONTROL_ROOM_DEMO_PACE ?? 1)))
    try {
      this.#dsh = startDemoDsh(script, this.#link.home, model)
    } catch (error) {
      model.close()
      throw error
    }
    this.#dsh.ended.addEventListener('abort', () => {
      model.close()
      this.#becomeIdle()
    })
    await whenBridged(this.#dsh, this.#link, signal)
    this.#report({ step: 'running' })
  }

  async #endDsh(): Promise<void> {
    const dsh = this.#dsh
    if (!dsh) return this.#becomeIdle()
    endTree(dsh.child)
    const force = setTimeout(() => endTree(dsh.child, 'SIGKILL'), SHUTDOWN_LIMIT_MS)
    await once(dsh.ended, 'abort')
    clearTimeout(force)
  }

  #becomeIdle(): void {
    this.#current = undefined
    this.#dsh = undefined
    if (this.#status.step !== 'idle') this.#report({ step: 'idle' })
  }

  #report(status: DemoStatus): void {
    this.#status = status
    this.#onChange(status)
  }
}
