// Node 12 must be able to read this file.
import fs from 'node:fs'

export const NODE_MAJOR = 24

/** Takes what `node --version` prints. */
export function isFit(version) {
  return Number.parseInt(version.replace(/^v/, ''), 10) >= NODE_MAJOR
}

export function refuseOldNode() {
  console.error(`DSH Control Room needs Node ${NODE_MAJOR} or later, and this is ${process.version}.`)
  console.error('Install one from https://nodejs.org and put it on PATH.')
  const isCheckout = fs.existsSync(new URL('setup.js', import.meta.url))
  if (isCheckout) console.error('Or, on Node 20 or later, run `npm run setup` to fetch one for this app alone.')
  process.exitCode = 1
}
