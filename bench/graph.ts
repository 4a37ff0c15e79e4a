// A graph of 1,000 tasks, while its first members wait on the model.
import type { World } from '../e2e/support/world.ts'
import { App, timed, type Timing } from './support/app.ts'
import { type Figure, repeat } from './support/figures.ts'
import { grid } from './support/plans.ts'

/** Both are drawn from left to right. `wheel` runs along the longer side, so that cards keep coming into view. */
const SHAPES = [
  { name: 'Wide graph, 100 × 10', plan: grid(100, 10), wheel: { x: 6, y: 30 } },
  { name: 'Deep graph, 5 × 200', plan: grid(5, 200), wheel: { x: 30, y: 0 } },
]
const PAN_FRAMES = 120

export async function* graph(world: World): AsyncIterable<Figure> {
  world.model.script = () => new Promise(() => {})
  await using app = await App.start(world)
  for (const { name, plan, wheel } of SHAPES) {
    const run = await app.startRun(plan)
    const link = `nav a[href="#/runs/${run}"]`
    const openings = await repeat(5, async () => {
      await app.load('/settings', link)
      return app.timeClick(link, '[data-node]')
    })
    yield timed(`${name}: open`, openings, 1500)
    yield timed(`${name}: pan`, await repeat(3, () => pan(app, wheel)), 50, 'fps')

    const selections = await repeat(7, async (round) => {
      const [node] = (await cardsInView(app, '[data-node][aria-current=false]')).slice(round % 2)
      return app.timeClick(`[data-node="${node}"]`, `main:has(aside) [data-node="${node}"][aria-current=true]`)
    })
    yield timed(`${name}: select a task`, selections, 100)
    await app.page.keyboard.press('Escape')

    const moves = await repeat(7, async () => {
      const [node = ''] = await cardsInView(app, '[data-node]:has([aria-label=pending])')
      const skip = (): Promise<void> =>
        app.call('controlTask', { run, task: node.replace('task:', ''), action: 'skip' })
      return app.time(skip, `[data-node="${node}"] [aria-label=cancelled]`)
    })
    yield timed(`${name}: show a state change`, moves, 100)

    await app.page.getByRole('button', { name: 'Fit the whole graph' }).click()
    yield timed(`${name}: pan, all in view`, await repeat(3, () => pan(app, wheel)), 50, 'fps')
    await app.call('discardRun', { run })
  }
}

function cardsInView({ page }: App, selector: string): Promise<(string | undefined)[]> {
  return page.locator(selector).evaluateAll((cards: HTMLElement[]) =>
    cards
      .filter((card) => {
        const { x, y, width, height } = card.getBoundingClientRect()
        return card.contains(document.elementFromPoint(x + width / 2, y + height / 2))
      })
      .map((card) => card.dataset.node),
  )
}

/** A turn of the wheel in every frame, out and back. The CPU time is that of one frame. */
async function pan(app: App, wheel: { x: number; y: number }): Promise<Timing> {
  const before = await app.cpuMs()
  const ms = await app.page.locator('.react-flow__pane').evaluate(
    async (pane, { frames, x, y }) => {
      const viewport = pane.ownerDocument.querySelector<HTMLElement>('.react-flow__viewport')
      const seen = new Set<string | undefined>()
      const start = performance.now()
      for (let frame = 0; frame < frames; frame++) {
        const delta = frame < frames / 2 ? 1 : -1
        pane.dispatchEvent(
          new WheelEvent('wheel', { deltaX: x * delta, deltaY: y * delta, bubbles: true, cancelable: true }),
        )
        await new Promise(requestAnimationFrame)
        seen.add(viewport?.style.transform)
      }
      if (seen.size < frames / 4) throw new Error('The graph did not move')
      return performance.now() - start
    },
    { frames: PAN_FRAMES, ...wheel },
  )
  return { value: (1000 * PAN_FRAMES) / ms, cpuMs: ((await app.cpuMs()) - before) / PAN_FRAMES }
}
