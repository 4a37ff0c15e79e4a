// Remakes run.png and inbox.png in docs/images from real runs: `npm run setup && node e2e/support/browser-screenshot.ts`.
import path from 'node:path'
import { chromium } from '@playwright/test'
import { findChromium } from '../../scripts/chromium.js'
import { button, card, openApp, panel, region } from './browser.ts'
import { call, type Reply, submit, write } from './script.ts'
import { World } from './world.ts'

const IMAGES = path.join(import.meta.dirname, '../../docs/images')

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
await page.screenshot({ path: path.join(IMAGES, 'run.png') })

const PARTS: Record<string, Reply> = {
  checkout: [call('task_ask', { question: 'Keep a card after checkout?', options: ['Keep a token', 'Never store'] })],
  ledger: [
    write('ledger.sql', 'CREATE TABLE ledger (key TEXT UNIQUE);\n'),
    submit({ summary: 'One row for each charge, unique by `key`.' }),
  ],
}
await using shop = await World.connected({ script: ({ task }) => PARTS[task] })
const tasks = [
  { id: 'checkout', title: 'Checkout page', member: 'mei' },
  { id: 'ledger', title: 'Ledger schema', member: 'bo', needsAcceptance: true, verify: ['grep UNIQUE ledger.sql'] },
]
const plan = { goal: 'Payments with login', members: [{ name: 'mei' }, { name: 'bo' }], tasks }
await shop.cli('run', shop.put('../plan.json', JSON.stringify(plan)), '--approve')
await page.setViewportSize({ width: 1100, height: 700 })
await openApp(page, shop, '/inbox')
await region(page, 'To accept').waitFor()
await region(page, 'Question').click({ position: { x: 4, y: 30 } })
await page.screenshot({ path: path.join(IMAGES, 'inbox.png') })
