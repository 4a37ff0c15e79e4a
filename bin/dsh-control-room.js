#!/usr/bin/env node
// Starts on any Node that a user may have. On a fit one it is the command line itself, so it loads next to nothing.
import module from 'node:module'
import { isFit } from '../scripts/node-version.js'

const cli = new URL('../out/main/cli.js', import.meta.url)

if (isFit(process.version)) {
  module.enableCompileCache()
  try {
    await import(cli.href)
  } catch (error) {
    if (error?.code !== 'ERR_MODULE_NOT_FOUND' || error.url !== cli.href) throw error
    console.error('DSH Control Room is not built yet. Run `npm run setup` in its folder.')
    process.exitCode = 1
  }
} else {
  const { relaunchOnFitNode } = await import('../scripts/relaunch.js')
  await relaunchOnFitNode()
}
