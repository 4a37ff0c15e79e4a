// Which of a commit's files may be named, and which may be read.
import { filesIn, type TreeFile } from '../git/blobs.ts'
import type { Checkout } from '../git/run-git.ts'
import { manifestOfLockfile, splitPath } from '../runs/rules/manifests.ts'
import { isSecretFile } from '../runs/rules/secret-files.ts'
import { inSlices } from './slices.ts'

export const LARGEST_FILE = 512 * 1024
const GENERATED = /\.min\.(js|css)$|\.(js|css)\.map$|(^|\/)node_modules\//

export async function filesWithoutSecrets(checkout: Checkout, commit: string): Promise<TreeFile[]> {
  const files: TreeFile[] = []
  await inSlices(await filesIn(checkout, commit), (file) => {
    if (!isSecretFile(file.path)) files.push(file)
  })
  return files
}

export function isWorthReading({ path, size = Infinity }: TreeFile): boolean {
  return size <= LARGEST_FILE && !GENERATED.test(path) && !manifestOfLockfile(splitPath(path).name)
}
