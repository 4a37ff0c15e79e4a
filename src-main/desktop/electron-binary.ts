// Finds or fetches Electron's program. Importing its package would do both, but with no time limit.
import { execFile } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'

const DOWNLOAD_LIMIT_MINUTES = 3
const PROGRAM_NAMES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
}

function packageFile(name: string): string {
  return fileURLToPath(new URL(name, import.meta.resolve('electron/package.json')))
}

export function findElectron(): string | undefined {
  try {
    const folder = process.env.ELECTRON_OVERRIDE_DIST_PATH || packageFile('dist')
    const program = path.join(folder, PROGRAM_NAMES[process.platform] ?? 'electron')
    return fs.existsSync(program) ? program : undefined
  } catch {
    // An install may have left the package out. Fetching then says so.
    return undefined
  }
}

/** One try with the package's own installer, which checks the download against checksums that it ships. */
export async function fetchElectron(): Promise<{ program: string } | { failure: string }> {
  try {
    await promisify(execFile)(process.execPath, [packageFile('install.js')], {
      windowsHide: true,
      timeout: DOWNLOAD_LIMIT_MINUTES * 60_000,
    })
  } catch (error) {
    const { killed, stderr } = error as { killed?: boolean; stderr?: string }
    const cause = stderr?.split('\n').find((line) => line.includes('Error'))
    return { failure: killed ? `ETIMEDOUT (${DOWNLOAD_LIMIT_MINUTES} min)` : (cause ?? String(error)) }
  }
  const program = findElectron()
  return program ? { program } : { failure: 'ENOENT' }
}
