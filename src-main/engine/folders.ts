// Lets a browser choose a repository or a plan file, which it cannot do with a dialog of its own.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import type { FolderListing } from '#shared/api/api.ts'
import { message } from '#shared/i18n/message.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import { resolveUserPath } from '../paths.ts'

const PLAN_FILE = /\.(ya?ml|json)$/i

export async function listFolder(typed = os.homedir()): Promise<FolderListing> {
  const folder = resolveUserPath(typed)
  const found = await fs.promises.readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    throw new Refusal('input', message('problem.noFolder', { path: folder, detail: errorText(error) }))
  })
  const entries = found.flatMap((entry): FolderListing['entries'] => {
    const place = { name: entry.name, path: path.join(folder, entry.name) }
    if (entry.name.startsWith('.')) return []
    // A trailing separator is found only where a link leads to a folder.
    const isFolder = entry.isDirectory() || (entry.isSymbolicLink() && fs.existsSync(place.path + path.sep))
    if (isFolder) return [{ ...place, kind: fs.existsSync(path.join(place.path, '.git')) ? 'repository' : 'folder' }]
    return PLAN_FILE.test(entry.name) ? [{ ...place, kind: 'file' }] : []
  })
  const { compare } = new Intl.Collator(undefined, { numeric: true })
  const parent = path.dirname(folder)
  return {
    path: folder,
    parent: parent === folder ? undefined : parent,
    entries: entries.toSorted(
      (a, b) => Number(a.kind === 'file') - Number(b.kind === 'file') || compare(a.name, b.name),
    ),
  }
}
