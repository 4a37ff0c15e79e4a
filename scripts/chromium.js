// The browser that the tests drive.
import fs from 'node:fs'
import { findOnPath, runStep } from './programs.js'
import { runTool } from './toolchain.js'

/** The first has no browser window around the page, and takes a third less work. */
const PROGRAMS = ['chromium-headless-shell', 'chromium', 'google-chrome', 'google-chrome-stable']

/** Undefined leaves the choice to Playwright, which then uses its own download. */
export function findChromium() {
  return process.env.CHROMIUM_PATH || findOnPath(...PROGRAMS)[0]
}

export async function ensureChromium() {
  if (findChromium()) return
  if (process.getuid?.() === 0 && isDebian()) {
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
    await runStep('apt-get update', 'apt-get', ['update', '-qq'], { env })
    await runStep('apt-get install', 'apt-get', ['install', '-qq', '--no-install-recommends', PROGRAMS[0]], { env })
  } else {
    await runTool('@playwright/test', ['install', '--only-shell', 'chromium'])
  }
}

// Not its relatives: Ubuntu's package only installs a snap.
function isDebian() {
  return fs.existsSync('/etc/os-release') && /^ID="?debian"?$/m.test(fs.readFileSync('/etc/os-release', 'utf8'))
}
