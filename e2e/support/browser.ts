// What browser tests share: a page that is watched for faults, and the steps that most of them take.
import { AxeBuilder } from '@axe-core/playwright'
import { test as base, expect, type Locator, type Page } from '@playwright/test'
import type { World } from './world.ts'

export { expect }

/** Any test fails if its page throws, breaks the content security policy, or asks another host for anything. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const faults: string[] = []
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message))
    page.on('console', (entry) => {
      if (entry.text().includes('Content Security Policy')) faults.push(entry.text())
    })
    page.on('request', (request) => {
      if (new URL(request.url()).hostname !== '127.0.0.1') faults.push(`Requested ${request.url()}`)
    })
    await use(page)
    expect(faults).toEqual([])
  },
})

export async function openApp(page: Page, world: World, route = '/'): Promise<void> {
  await page.goto(`${await world.serve()}&${route}`)
}

export function button(scope: Page | Locator, name: string | RegExp): Locator {
  return scope.getByRole('button', { name, exact: true })
}

export function region(page: Page, name: string): Locator {
  return page.getByRole('region', { name, exact: true })
}

/** A card of the graph. */
export function card(page: Page, title: string): Locator {
  return page.locator('[data-node]').filter({ has: page.getByText(title, { exact: true }) })
}

export function panel(page: Page): Locator {
  return page.getByRole('complementary')
}

/** Fills in the New run screen and submits it. A plan that is not text is pasted as JSON. */
export async function pastePlan(page: Page, repository: string, plan: string | object): Promise<void> {
  await button(page.getByRole('navigation'), 'New run').click()
  await page.getByLabel('Repository folder').fill(repository)
  await page.getByRole('radio', { name: 'Paste text' }).click()
  await page.getByLabel('Plan text').fill(typeof plan === 'string' ? plan : JSON.stringify(plan))
  await button(page, 'Review the plan').click()
}

export async function startRun(page: Page, world: World, plan: object): Promise<void> {
  await pastePlan(page, world.workspace, plan)
  await button(page, 'Approve').click()
  // The graph moves up when the gate has gone.
  await expect(region(page, 'Plan to approve')).toBeHidden()
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze()
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`))
  expect(serious).toEqual([])
}
