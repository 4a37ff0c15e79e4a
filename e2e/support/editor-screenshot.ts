// Remakes docs/images/editor.png from the demo's plan: `npm run setup && node e2e/support/editor-screenshot.ts`.
import fs from 'node:fs'
import path from 'node:path'
import { chromium } from '@playwright/test'
import { findChromium } from '../../scripts/chromium.js'
import { button, openApp } from './browser.ts'
import { openEditor, task } from './editor.ts'
import { World } from './world.ts'

const ROOT = path.join(import.meta.dirname, '../..')

await using world = await World.connected()
await using browser = await chromium.launch({ executablePath: findChromium() })
const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: 'en-US', colorScheme: 'light' })

await openApp(page, world)
await openEditor(page, world.workspace, fs.readFileSync(path.join(ROOT, 'resources/demo/plan.yaml'), 'utf8'))
await task(page, 'amounts').click()
await button(page, 'No faults').waitFor()
await page.mouse.move(0, 0)
await page.screenshot({ path: path.join(ROOT, 'docs/images/editor.png') })
