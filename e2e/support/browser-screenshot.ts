// Remakes docs/images/run.png from a real run of the demo: `npm run setup && node e2e/support/browser-screenshot.ts`.
import path from 'node:path'
import { chromium } from '@playwright/test'
import { findChromium } from '../../scripts/chromium.js'
import { button, card, openApp, panel } from './browser.ts'
import { World } from './world.ts'

const TARGET = path.join(import.meta.dirname, '../../docs/images/run.png')

await using world = await World.create()
await using browser = await chromium.launch({ executablePath: findChromium() })
world.prepareDemo(1)
const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en-US', colorScheme: 'light' })
page.setDefaultTimeout(120_000)

await openApp(page, world, '/demo')
await button(page, 'Approve').click()
await card(page, 'Read amounts as banks write them').click()
await panel(page).getByRole('tab', { name: 'Conversation' }).click()
await panel(page).getByRole('article', { name: 'Hand-in 2 accepted' }).waitFor()
await page.mouse.move(0, 0)
await page.screenshot({ path: TARGET })
