// The two DSHs that runs can use: the user's own, and the demo's.
import { hash } from 'node:crypto'
import path from 'node:path'
import type { Change } from '#shared/api/api.ts'
import type { DemoStatus, DshName } from '#shared/dsh.ts'
import type { Settings } from '#shared/settings.ts'
import type { Demo } from '../demo/demo.ts'
import { dshHomeFor } from '../dsh/home.ts'
import { DshLink, type LinkOptions } from '../dsh/link.ts'
import { DshSetup } from '../dsh/setup.ts'

interface DshsOptions extends Pick<LinkOptions, 'calls'> {
  dataFolder: string
  settings: () => Settings
  publish: (change: Change) => void
  onLinkChange: (link: DshLink) => void
}

export class Dshs {
  readonly #options: DshsOptions
  readonly #demoLink: DshLink
  #user: { link: DshLink; setup: DshSetup }
  #demo?: Promise<Demo>
  #demoStatus: DemoStatus = { step: 'idle' }

  constructor(options: DshsOptions) {
    this.#options = options
    this.#demoLink = this.#linkAt(path.join(options.dataFolder, 'demo', 'dsh'))
    this.#user = this.#openUser()
  }

  get setup(): DshSetup {
    return this.#user.setup
  }

  get demoStatus(): DemoStatus {
    return this.#demoStatus
  }

  readonly linkTo = (dsh: DshName): DshLink => (dsh === 'demo' ? this.#demoLink : this.#user.link)

  async followSettings(): Promise<void> {
    const { link } = this.#user
    if (dshHomeFor(this.#options.settings()) !== link.home) {
      link.removeAllListeners('change').close()
      this.#user = this.#openUser()
    }
    await this.setup.detect()
  }

  async startDemo(): Promise<Demo> {
    const onChange = (demo: DemoStatus): void =>
      this.#options.publish({ type: 'demo', demo: (this.#demoStatus = demo) })
    this.#demo ??= import('../demo/demo.ts').then(
      ({ Demo }) => new Demo(this.#options.dataFolder, this.#demoLink, onChange),
    )
    const demo = await this.#demo
    await demo.start()
    return demo
  }

  async close(): Promise<void> {
    for (const link of [this.#user.link, this.#demoLink]) link.removeAllListeners('change').close()
    await (await this.#demo)?.stop()
  }

  #openUser(): { link: DshLink; setup: DshSetup } {
    const { settings, publish } = this.#options
    const link = this.#linkAt(dshHomeFor(settings()))
    const setup = new DshSetup(link, settings, (dsh) => publish({ type: 'dsh', dsh }))
    void link.search()
    return { link, setup }
  }

  #linkAt(home: string): DshLink {
    const { dataFolder, calls } = this.#options
    const link = new DshLink(home, { engineId: hash('sha256', dataFolder), calls })
    return link.on('change', () => this.#options.onLinkChange(link))
  }
}
