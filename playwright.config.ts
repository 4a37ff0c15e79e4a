import { defineConfig } from '@playwright/test'
import { findChromium } from './scripts/chromium.js'

export default defineConfig({
  testDir: 'e2e',
  projects: [
    { name: 'browser', testMatch: '*.spec.ts' },
    // Real Electron. These skip themselves where it has not been downloaded, or there is no display.
    { name: 'electron', testMatch: '*.electron.ts' },
  ],
  globalSetup: './e2e/support/install-dsh.ts',
  forbidOnly: Boolean(process.env.CI),
  // Each runs a browser, an engine and a DSH at once.
  workers: 3,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    locale: 'en-US',
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    // No trace: recording one slows every test. Add `--trace on` to look into a failure.
    launchOptions: { executablePath: findChromium(), args: ['--disable-quic'] },
  },
})
