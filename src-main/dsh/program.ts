// Finds the program that starts the user's DSH.
import fs from 'node:fs'
import path from 'node:path'
import which from 'which'
import * as z from 'zod'
import type { HostInfo } from '#shared/bridge-protocol.ts'
import { resolveUserPath } from '../paths.ts'
import { bridgeFolderIn } from './home.ts'
import { replaceFile } from './replace-file.ts'

export const DSH_PACKAGE = '@deepseek-ai/dsh'
export const DSH_SCRIPT = path.join('node_modules', DSH_PACKAGE, 'lib', 'bin.js')

export interface DshProgram {
  /** DSH's own script, or a package manager's wrapper around it. */
  file: string
  /** The Node that is known to run it. */
  node?: string
  version?: string
}

const launchSchema = z.object({ node: z.string(), program: z.string() })
const manifestSchema = z.object({ name: z.literal(DSH_PACKAGE), version: z.string() })

const launchFileIn = (home: string): string => path.join(bridgeFolderIn(home), 'launch.json')

/** The setting if there is one. Otherwise `dsh` on PATH, or whatever the last connected DSH was started with. */
export function findProgram(home: string, setting: string): DshProgram | undefined {
  if (setting) return programAt(onPath(setting) ?? resolveUserPath(setting))
  const installed = onPath('dsh')
  return installed ? programAt(installed) : lastLaunched(home)
}

/** Lets us start a DSH that is not on PATH, such as one run through `npx`. */
export function rememberLaunch(home: string, launch: HostInfo['launch']): void {
  try {
    // Every command connects, and a write waits for the disk.
    const text = JSON.stringify(launch)
    if (JSON.stringify(readJson(launchFileIn(home), launchSchema)) !== text) replaceFile(launchFileIn(home), text)
  } catch {
    // Only a convenience: without it, the person is asked to start DSH.
  }
}

function onPath(name: string): string | undefined {
  return which.sync(name, { nothrow: true }) ?? undefined
}

function lastLaunched(home: string): DshProgram | undefined {
  const launch = readJson(launchFileIn(home), launchSchema)
  const program = launch && programAt(launch.program)
  return program && fs.existsSync(launch.node) ? { ...program, node: launch.node } : program
}

function programAt(given: string): DshProgram | undefined {
  // npm's `dsh.cmd` on Windows cannot be spawned without a shell, but the script that it runs is beside it.
  const candidate = given.toLowerCase().endsWith('.cmd') ? path.join(path.dirname(given), DSH_SCRIPT) : given
  if (!fs.existsSync(candidate) || !fs.statSync(candidate).isFile()) return undefined
  const script = fs.realpathSync(candidate)
  const version = readJson(path.join(script, '..', '..', 'package.json'), manifestSchema)?.version
  // A version manager's wrapper tells by its own name what to run, so a link to one is left unresolved.
  return { file: isScript(script) ? script : path.resolve(candidate), version }
}

export function isScript(file: string): boolean {
  return /\.[cm]?js$/.test(file)
}

function readJson<Shape>(file: string, schema: z.ZodType<Shape>): Shape | undefined {
  try {
    return schema.parse(JSON.parse(fs.readFileSync(file, 'utf8')))
  } catch {
    return undefined
  }
}
