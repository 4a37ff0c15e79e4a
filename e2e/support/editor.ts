// The plan editor's parts, and the mouse's way around them.
import type { Locator, Page } from '@playwright/test'
import { button, expect, region } from './browser.ts'

interface Point {
  x: number
  y: number
}

export const canvas = (page: Page): Locator => region(page, 'Task graph')
export const task = (page: Page, id: string): Locator => page.locator(`[data-task=${JSON.stringify(id)}]`)
export const field = (page: Page, name: string): Locator => page.getByRole('main').getByLabel(name, { exact: true })
export const handle = (page: Page, id: string, end: 'source' | 'target'): Locator => task(page, id).locator(`~ .${end}`)
export const link = (page: Page, from: string, to: string): Locator =>
  page.getByTestId(`rf__edge-${JSON.stringify([from, to])}`)

/** Each as `from>to`. */
export async function expectLinks(page: Page, expected: string[]): Promise<void> {
  const ids = (): Promise<string[]> =>
    page.locator('.react-flow__edge').evaluateAll((all) => all.map((one) => JSON.parse(one.dataset.id ?? '').join('>')))
  await expect.poll(async () => (await ids()).toSorted()).toEqual(expected.toSorted())
}

export async function centreOf(target: Locator | Point): Promise<Point> {
  if ('x' in target) return target
  const box = await target.boundingBox()
  if (!box) throw new Error('It is not on screen')
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 }
}

/** A point of the canvas, from its top left corner. */
export async function onCanvas(page: Page, x: number, y: number): Promise<Point> {
  const box = await canvas(page).boundingBox()
  return { x: (box?.x ?? 0) + x, y: (box?.y ?? 0) + y }
}

export async function drag(
  page: Page,
  from: Locator | Point,
  to: Locator | Point,
  inHand?: () => Promise<void>,
): Promise<void> {
  const [start, end] = [await centreOf(from), await centreOf(to)]
  await page.mouse.move(start.x, start.y)
  await page.mouse.down()
  await page.mouse.move(end.x, end.y, { steps: 5 })
  await inHand?.()
  await page.mouse.up()
}

/** Where a card is in the graph's own coordinates, whatever the view. */
export function placeOf(card: Locator): Promise<Point> {
  return card.locator('..').evaluate((node) => {
    const [x = 0, y = 0] = node.style.transform.match(/-?[\d.]+/g)?.map(Number) ?? []
    return { x, y }
  })
}

/** From the New run screen. With no plan, a blank one. */
export async function openEditor(page: Page, repository: string, plan?: string | object): Promise<void> {
  await button(page.getByRole('navigation'), 'New run').click()
  await page.getByLabel('Repository folder').fill(repository)
  if (plan) {
    await page.getByRole('radio', { name: 'Paste text' }).click()
    await page.getByLabel('Plan text').fill(typeof plan === 'string' ? plan : JSON.stringify(plan))
  }
  await button(page, 'Open in the editor').click()
  await expect(field(page, 'Goal')).toBeVisible()
}
