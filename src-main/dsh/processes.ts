// What can be learnt of other processes from outside them.

const DSH_WEB = /(?:^|[\s/\\])dsh(?:[/\\]lib[/\\]bin\.js)?\s+(?:web|--profile[ =]web)(?:\s|$)/

export function isDshWeb(commandLine: string): boolean {
  return DSH_WEB.test(commandLine)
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
