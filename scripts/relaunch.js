import { findNode } from './find-node.js'
import { refuseOldNode } from './node-version.js'
import { runInForeground } from './programs.js'

/** Runs this same command on a fit Node. PATH stays as it is, so a project's checks keep the user's own Node. */
export async function relaunchOnFitNode() {
  const node = findNode()
  if (node) process.exitCode = await runInForeground(node, process.argv.slice(1))
  else refuseOldNode()
}
