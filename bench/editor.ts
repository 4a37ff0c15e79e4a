// Typing a title on the canvas of a large plan.
import { openEditor, task } from '../e2e/support/editor.ts'
import type { World } from '../e2e/support/world.ts'
import { App, timed } from './support/app.ts'
import { type Figure, repeat } from './support/figures.ts'
import { grid } from './support/plans.ts'

export async function* editor(world: World): AsyncIterable<Figure> {
  await using app = await App.start(world)
  for (const layers of [20, 100]) {
    const plan = grid(10, layers)
    await app.load('/new', 'form')
    await openEditor(app.page, world.workspace, plan)
    await task(app.page, plan.tasks[0]?.id ?? '').dblclick()
    await app.page.evaluate(() => {
      addEventListener('input', () => (document.body.dataset.keys = `${document.body.dataset.keys ?? ''}x`))
    })
    const keys = await repeat(15, (round) =>
      app.time(() => app.page.keyboard.press('x'), `[data-keys="${'x'.repeat(round + 1)}"]`),
    )
    yield timed(`Editor, ${plan.tasks.length.toLocaleString('en')} tasks: a key`, keys, 100)
  }
}
