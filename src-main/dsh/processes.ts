// What can be learnt of other processes from outside them, and how ours are ended.
import { type ChildProcess, execFile } from 'node:child_process'
import path from 'node:path'

const DSH_WEB = /(?:^|[\s/\\])dsh(?:[/\\]lib[/\\]bin\.js)?\s+(?:web|--profile[ =]web)(?:\s|$)/
const DESKTOP_APP = /[/\\]dsh-desktop-host[/\\]lib[/\\]index\.js\s/

export function isDshWeb(commandLine: string): boolean {
  return DSH_WEB.test(commandLine) || DESKTOP_APP.test(commandLine)
}

/**
 * Which home it serves cannot be told: that is in its environment, beside its API keys, and we read neither.
 * The demo's DSH goes by another name. Undefined where command lines cannot be listed, as on Windows.
 */
export async function isDshWebRunning(): Promise<boolean | undefined> {
  if (process.platform === 'win32') return undefined
  const { default: listProcesses } = await import('ps-list')
  const processes = await listProcesses({ all: false }).catch(() => undefined)
  return processes?.some(({ cmd = '' }) => isDshWeb(cmd))
}

/** False if there is no such process. A negative id names a group. */
export function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal)
  } catch {
    return false
  }
}

/**
 * Ends a child and what it started. A child that leads no process group gets the signal alone, to pass on.
 * Windows has neither groups nor signals that a program can act on, so there the whole tree is ended by force.
 */
export function endTree(child: ChildProcess, signal: NodeJS.Signals = 'SIGTERM'): void {
  // Once it has ended, its id may be another's.
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return
  if (process.platform === 'win32') {
    // By its whole path, because Windows would look in the working folder first.
    const taskkill = path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe')
    execFile(
      taskkill,
      ['/pid', String(child.pid), '/t', '/f'],
      { windowsHide: true },
      (error) => error && child.kill(signal),
    )
  } else if (!sendSignal(-child.pid, signal)) child.kill(signal)
}
