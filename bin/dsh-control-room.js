#!/usr/bin/env node
// Starts on any Node from 12.20, hence no `?.` and no top-level `await`.
// On a fit Node it is the command line itself, so it loads next to nothing.
import module from 'node:module'
import { isFit, refuseOldNode } from '../scripts/node-version.js'

const cli = new URL('../out/main/cli.js', import.meta.url)

if (isFit(process.version)) {
  module.enableCompileCache()
  import(cli.href).catch(explainFailure)
} else {
  import('../scripts/relaunch.js').then(({ relaunchOnFitNode }) => relaunchOnFitNode(), refuseOldNode)
}

function explainFailure(error) {
  if (error.code !== 'ERR_MODULE_NOT_FOUND' || error.url !== cli.href) throw error
  console.error('DSH Control Room is not built yet. Run `npm run setup` in its folder.')
  process.exit(1)
}
