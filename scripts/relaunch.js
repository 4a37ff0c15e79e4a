import { findNode } from './find-node.js'
import { NODE_MAJOR } from './node-version.js'
import { runInForeground } from './programs.js'

/** Runs this same command on a fit Node. PATH stays as it is, so a project's checks keep the user's own Node. */
export async function relaunchOnFitNode() {
  const node = findNode()
  if (node) {
    process.exitCode = await runInForeground(node, process.argv.slice(1))
    return
  }
  console.error(
    `DSH Control Room needs Node ${NODE_MAJOR} or later, and this is ${process.version}.\n` +
      'Run `npm run setup` in its folder to fetch one for it alone, or install one from https://nodejs.org.',
  )
  process.exitCode = 1
}
