import fs from 'node:fs'

const LOG_NAME = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/

/** A newer DSH converts a log into a new file beside the old one. */
export function newestLog(names: string[]): string | undefined {
  const format = (name: string): number => Number(LOG_NAME.exec(name)?.[1] ?? 0)
  return names.filter((name) => LOG_NAME.test(name)).toSorted((a, b) => format(b) - format(a))[0]
}

export function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder)
  } catch {
    return []
  }
}
