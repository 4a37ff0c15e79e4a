// Global set-up for both test runners: the pinned DSH is installed once, and shared by every checkout.
import fs from 'node:fs'
import path from 'node:path'
import envPaths from 'env-paths'
import { installPinnedDsh } from '../../src-main/demo/pinned-dsh.ts'
import { DSH_SCRIPT } from '../../src-main/dsh/program.ts'

export const TEST_CACHE = envPaths('dsh-control-room-tests', { suffix: '' }).cache
export const PINNED_DSH_FOLDER = path.join(TEST_CACHE, 'pinned-dsh')

/** The script of the DSH that worlds start: the one installed in TEST_DSH_FOLDER, or else the pinned one. */
export async function dshUnderTest(): Promise<string> {
  const folder = process.env.TEST_DSH_FOLDER
  return folder ? fs.realpathSync(path.join(folder, DSH_SCRIPT)) : installPinnedDsh(PINNED_DSH_FOLDER)
}

export default async function installDsh(): Promise<void> {
  await installPinnedDsh(PINNED_DSH_FOLDER, {
    onProgress(packages) {
      if (packages === 0) process.stderr.write(`Installing DSH into ${PINNED_DSH_FOLDER}\n`)
    },
  })
}
