// Tells from the process list whether a `dsh web` runs. Which home it serves cannot be told: that is in its
// environment, beside its API keys, and we read neither.

const DSH_WEB = /(?:^|[\s/\\])dsh(?:[/\\]lib[/\\]bin\.js)?\s+(?:web|--profile[ =]web)(?:\s|$)/

export function isDshWeb(commandLine: string): boolean {
  return DSH_WEB.test(commandLine)
}

/** Undefined where command lines cannot be listed, as on Windows. The demo's DSH goes by another name. */
export async function isDshWebRunning(): Promise<boolean | undefined> {
  if (process.platform === 'win32') return undefined
  const { default: listProcesses } = await import('ps-list')
  const processes = await listProcesses({ all: false }).catch(() => undefined)
  return processes?.some(({ cmd = '' }) => isDshWeb(cmd))
}
