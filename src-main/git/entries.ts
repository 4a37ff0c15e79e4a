// What stands at a path of a checkout, where a member may have put a file or a link in a folder's place.
import fs from 'node:fs'
import path from 'node:path'

/** Undefined if there is nothing, which `lstat` takes for an error when a file is in the way. */
export function entryAt(root: string, file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(path.join(root, file), { throwIfNoEntry: false })
  } catch (error) {
    if (obstacleTo(root, file)) return undefined
    throw error
  }
}

/** As git sees it, so not one that lies beyond a link. */
export function isPlainFile(root: string, file: string): boolean {
  return !obstacleTo(root, file) && entryAt(root, file)?.isFile() === true
}

/** The file or link that stands where `file` needs a folder. `file` is as git names it. */
export function obstacleTo(root: string, file: string): string | undefined {
  let folder = root
  for (const name of file.split('/').filter(Boolean).slice(0, -1)) {
    folder = path.join(folder, name)
    const found = fs.lstatSync(folder, { throwIfNoEntry: false })
    if (!found?.isDirectory()) return found && folder
  }
  return undefined
}
