// Finds and runs other programs. Built-ins only: this runs before anything is installed.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { isatty } from 'node:tty'

const PASSED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP']

/** A failure that its message explains in full, so it is shown without a stack. */
export class StepFailed extends Error {
  constructor(message, exitCode = 1) {
    super(message)
    this.exitCode = exitCode
  }
}

/** Every program on PATH with one of these names, in the order of the names. */
export function findOnPath(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder))
  const suffix = process.platform === 'win32' ? '.exe' : ''
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name + suffix))).filter(isExecutable)
}

function isExecutable(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK)
    return fs.statSync(file).isFile()
  } catch {
    return false
  }
}

/** Runs a program in our place: it gets our terminal and our signals. Gives its exit code as a shell would. */
export async function runInForeground(program, args, options = {}) {
  const child = spawn(program, args, { stdio: 'inherit', ...options })
  const pass = (signal) => {
    // A terminal sends Ctrl-C to the child too, and a second one would read as "stop at once".
    if (signal !== 'SIGINT' || !isatty(0)) child.kill(signal)
  }
  for (const signal of PASSED_SIGNALS) process.on(signal, pass)
  try {
    const [code, signal] = await once(child, 'exit')
    return code ?? 128 + os.constants.signals[signal]
  } finally {
    for (const signal of PASSED_SIGNALS) process.off(signal, pass)
  }
}

/** The same, but anything other than success throws. */
export async function runStep(name, program, args, options) {
  const exitCode = await runInForeground(program, args, options).catch((error) => {
    throw new StepFailed(`${name} could not start: ${error.message}`)
  })
  if (exitCode !== 0) throw new StepFailed(`${name} failed with exit code ${exitCode}.`, exitCode)
}

/** For steps that only prepare: stdout stays free for the answer of the command that follows. */
export const OUTPUT_TO_STDERR = ['ignore', 2, 2]
