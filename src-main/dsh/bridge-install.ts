// Puts the bridge into a DSH home and takes it out. A row that names a missing file stops DSH from booting,
// so a file is always written before its row and removed after it.
import { hash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { HOSTS_FOLDER } from '#shared/bridge-protocol.ts'
import { message } from '#shared/i18n/message.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import { builtPath } from '../paths.ts'
import { bridgeUrlIn, PatchFault, withBridgeRow, withoutBridgeRow } from './bridge-row.ts'
import { bridgeFolderIn, patchFileIn } from './home.ts'
import { replaceFile } from './replace-file.ts'

/** How a patch file of our making begins life, and so how we know that it may go again. */
const OUR_PATCH_FILE = '# Patches for every DSH profile. Created by DSH Control Room.\n[]\n'
const BRIDGE_FILE = /^bridge-\w+\.mjs$/

type Installation = 'none' | 'outdated' | 'current'

/** @throws {Refusal} if the patch file cannot be read. */
export function installationIn(home: string): Installation {
  const url = usingPatchFile(home, bridgeUrlIn)
  if (url === undefined) return 'none'
  const { file, code } = bridgeFor(home)
  return url === pathToFileURL(file).href && holds(file, code) ? 'current' : 'outdated'
}

/** Says whether the patch file changed, which makes a running DSH load the bridge afresh. */
export function installBridge(home: string): boolean {
  const { file, code } = bridgeFor(home)
  return usingPatchFile(home, (text) => {
    const patched = withBridgeRow(text, pathToFileURL(file).href)
    fs.mkdirSync(path.join(bridgeFolderIn(home), HOSTS_FOLDER), { recursive: true, mode: 0o700 })
    if (!holds(file, code)) replaceFile(file, code)
    if (patched !== text) replaceFile(patchFileIn(home), patched)
    for (const name of fs.readdirSync(bridgeFolderIn(home))) {
      if (BRIDGE_FILE.test(name) && name !== path.basename(file)) fs.rmSync(path.join(bridgeFolderIn(home), name))
    }
    return patched !== text
  })
}

export function removeBridgeRow(home: string): void {
  const file = patchFileIn(home)
  usingPatchFile(home, (text) => {
    const restored = withoutBridgeRow(text)
    if (restored === text) return
    if (restored === OUR_PATCH_FILE && !fs.lstatSync(file).isSymbolicLink()) fs.rmSync(file)
    else replaceFile(file, restored)
  })
}

/** DSH's watcher drops a change that comes hard on another, so one that had no effect is signalled again. */
export function touchPatchFile(home: string): void {
  const now = new Date()
  fs.utimes(patchFileIn(home), now, now, () => {})
}

/** Node caches a module by its path, so new code needs a new name. */
function bridgeFor(home: string): { file: string; code: Buffer } {
  const code = fs.readFileSync(builtPath('bridge/bridge.mjs'))
  return { code, file: path.join(bridgeFolderIn(home), `bridge-${hash('sha256', code).slice(0, 16)}.mjs`) }
}

function holds(file: string, content: Buffer): boolean {
  return fs.existsSync(file) && fs.readFileSync(file).equals(content)
}

function usingPatchFile<Result>(home: string, use: (text: string) => Result): Result {
  const file = patchFileIn(home)
  try {
    // A dangling link is the user's too: reading it fails, where treating it as absent would replace it.
    const exists = fs.lstatSync(file, { throwIfNoEntry: false })
    return use(
      exists
        ? new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(file))
        : OUR_PATCH_FILE,
    )
  } catch (error) {
    if (error instanceof PatchFault)
      throw new Refusal('input', message('dsh.patch.faulty', { file, fault: error.reason }))
    throw new Refusal('failure', message('dsh.patch.inaccessible', { file, detail: errorText(error) }))
  }
}
