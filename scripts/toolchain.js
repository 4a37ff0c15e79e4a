// Runs scripts and installed tools on a fit Node, whichever Node started us.
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { fetchNode } from './fetch-node.js'
import { findNode } from './find-node.js'
import { runStep } from './programs.js'

export const ROOT = fileURLToPath(new URL('..', import.meta.url))

let fitNode

export function readJson(relative) {
  return JSON.parse(fs.readFileSync(path.join(ROOT, relative), 'utf8'))
}

export async function ensureNode() {
  fitNode ??= findNode() ?? (await fetchNode())
  return fitNode
}

/** Runs a program with a fit Node first on PATH, so that what it starts in turn gets that Node too. */
export async function runWithNode(name, program, args, options) {
  const folders = [path.dirname(await ensureNode()), path.join(ROOT, 'node_modules', '.bin'), process.env.PATH]
  const env = { ...process.env, PATH: folders.join(path.delimiter) }
  await runStep(name, program, args, { cwd: ROOT, env, ...options })
}

export async function runScript(name, args, options) {
  await runWithNode(name, await ensureNode(), args, options)
}

/** Runs a package's one command from its script, since the `.bin` entries on Windows need a shell. */
export async function runTool(packageName, args, options) {
  const folder = path.join('node_modules', packageName)
  const [[command, script]] = Object.entries(readJson(path.join(folder, 'package.json')).bin)
  await runScript(command, [path.join(folder, script), ...args], options)
}
