// Changed files as the rows of a tree.
import type { FileChange } from '#shared/changes.ts'

export interface TreeRow {
  /** A folder's ends in a slash, so it differs from that of a file which the folder replaced. */
  path: string
  name: string
  depth: number
  /** Absent on a folder. */
  file?: FileChange
  /** How many files it stands for. */
  count: number
}

/** Folders come before files, and a folder that holds only another shares its row. */
export function treeOf(files: readonly FileChange[], prefix = '', depth = 0): TreeRow[] {
  const groups = Map.groupBy(files, ({ path }) => folderBelow(prefix, path))
  const folders = [...groups].flatMap(([folder, inside]): TreeRow[] => {
    if (folder === undefined) return []
    const path = deepestCommon(folder, inside)
    const row = { path, name: path.slice(prefix.length, -1), depth, count: inside.length }
    return [row, ...treeOf(inside, path, depth + 1)]
  })
  const leaves = groups.get(undefined) ?? []
  return [
    ...folders,
    ...leaves.map((file) => ({ path: file.path, name: file.path.slice(prefix.length), depth, file, count: 1 })),
  ]
}

function folderBelow(prefix: string, path: string): string | undefined {
  const slash = path.indexOf('/', prefix.length)
  return slash < 0 ? undefined : path.slice(0, slash + 1)
}

function deepestCommon(folder: string, files: readonly FileChange[]): string {
  const next = folderBelow(folder, files[0]?.path ?? '')
  return next !== undefined && files.every(({ path }) => path.startsWith(next)) ? deepestCommon(next, files) : folder
}

export function withoutClosed(rows: readonly TreeRow[], closed: ReadonlySet<string>): TreeRow[] {
  const folders = [...closed]
  return rows.filter(({ path }) => !folders.some((folder) => path !== folder && path.startsWith(folder)))
}
