// The app in Chromium through `serve`, with a line to the same engine and a stopwatch in the page.
import { type Browser, type CDPSession, chromium, type Page } from '@playwright/test'
import type { EngineClient } from '#shared/api/api.ts'
import { required } from '#shared/run/lookup.ts'
import type { World } from '../../e2e/support/world.ts'
import { findChromium } from '../../scripts/chromium.js'
import { type Figure, median } from './figures.ts'
import { serve, type Served } from './served.ts'

export interface Timing {
  value: number
  cpuMs: number
}

export function timed(name: string, timings: readonly Timing[], goal?: number, unit: Figure['unit'] = 'ms'): Figure {
  const [value, cpuMs] = [median(timings.map((one) => one.value)), median(timings.map((one) => one.cpuMs))]
  return { name, value, unit, cpuMs, goal }
}

export const VIEWPORT = { width: 1440, height: 900 }

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: ['--disable-quic'] })
}

interface Parts {
  engine: Served
  browser: Browser
  page: Page
  devtools: CDPSession
}

export class App implements AsyncDisposable {
  readonly page: Page
  readonly call: EngineClient['call']
  readonly startRun: Served['startRun']
  readonly enginePid: number
  readonly #parts: Parts

  private constructor(parts: Parts) {
    this.#parts = parts
    this.page = parts.page
    this.call = parts.engine.call
    this.startRun = parts.engine.startRun
    this.enginePid = parts.engine.pid
  }

  static async start(world: World): Promise<App> {
    const engine = await serve(world)
    const browser = await launchBrowser()
    const page = await browser.newPage({ viewport: VIEWPORT })
    const devtools = await browser.newBrowserCDPSession()
    return new App({ engine, browser, page, devtools })
  }

  /** A fresh page, which remembers no layout and no diff. */
  async load(route: string, shows: string): Promise<void> {
    await this.page.goto('about:blank')
    await this.page.goto(`${this.#parts.engine.address}&${route}`)
    await this.page.locator(shows).first().waitFor()
  }

  async cpuMs(): Promise<number> {
    const { processInfo } = await this.#parts.devtools.send('SystemInfo.getProcessInfo')
    return processInfo.reduce((sum, { cpuTime }) => sum + 1000 * cpuTime, 0)
  }

  /**
   * Until the end of the first frame that holds the selector `shows`. It starts at the press of a key or a mouse button
   * if `act` makes one, which leaves out the time that Playwright takes to aim.
   */
  async time(act: () => Promise<unknown>, shows: string): Promise<Timing> {
    const watch = await this.page.evaluateHandle((selector) => {
      let start = performance.now()
      for (const type of ['pointerdown', 'keydown']) {
        addEventListener(type, ({ timeStamp }) => (start = timeStamp), { once: true, capture: true })
      }
      const ms = new Promise<number>((resolve, reject) => {
        const look = (): void => {
          if (document.querySelector(selector)) setTimeout(() => resolve(performance.now() - start))
          else if (performance.now() - start > 60_000) reject(new Error(`${selector} never showed`))
          else requestAnimationFrame(look)
        }
        look()
      })
      return { ms }
    }, shows)
    const before = await this.cpuMs()
    await act()
    return { value: await watch.evaluate(({ ms }) => ms), cpuMs: (await this.cpuMs()) - before }
  }

  /** Clicks the middle of what `selector` finds, with no scripts run in the page to look for it meanwhile. */
  async timeClick(selector: string, shows: string): Promise<Timing> {
    const { x, y, width, height } = required((await this.page.locator(selector).boundingBox()) ?? undefined, selector)
    return this.time(() => this.page.mouse.click(x + width / 2, y + height / 2), shows)
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#parts.browser.close()
    await this.#parts.engine[Symbol.asyncDispose]()
  }
}
