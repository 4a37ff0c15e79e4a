// Global set-up for both test runners: the pinned DSH is installed once, and shared by every checkout.
import path from 'node:path'
import envPaths from 'env-paths'
import { installPinnedDsh } from '../../src-main/demo/pinned-dsh.ts'

export const TEST_CACHE = envPaths('dsh-control-room-tests', { suffix: '' }).cache
export const PINNED_DSH_FOLDER = path.join(TEST_CACHE, 'pinned-dsh')

export default async function installDsh(): Promise<void> {
  await installPinnedDsh(PINNED_DSH_FOLDER, {
    onProgress(packages) {
      if (packages === 0) process.stderr.write(`Installing DSH into ${PINNED_DSH_FOLDER}\n`)
    },
  })
}
