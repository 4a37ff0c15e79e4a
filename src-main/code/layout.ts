// A repository's layout in a few lines.
import { asOneLine } from '#shared/code.ts'

interface Entry {
  /** A folder's ends in a slash. */
  name: string
  paths: string[]
}

const isFolder = ({ name }: Entry): boolean => name.endsWith('/')
const lineOf = (entry: Entry): string => asOneLine(entry.name) + (isFolder(entry) ? ` (${entry.paths.length})` : '')
const bytesOf = (lines: string[]): number => lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0)

/** The first of these that fit, one a line. */
export function fitting(lines: string[], bytes: number): string[] {
  let room = bytes
  return lines.filter((line) => (room -= bytesOf([line])) >= 0)
}

/** Every file of a small repository. In a larger one, folders are opened while there is room: shallow ones, then full ones, first. */
export function layoutOf(paths: string[], bytes: number): string[] {
  const top = inside({ name: '', paths })
  let room = bytes - bytesOf(top.map(lineOf))
  if (room < 0) {
    const foldersFirst = top.toSorted((a, b) => b.paths.length - a.paths.length)
    return [...fitting(foldersFirst.map(lineOf), bytes - bytesOf(['…'])).toSorted(), '…']
  }
  const shown = new Set(top)
  const waiting = foldersOf(top)
  for (const folder of waiting) {
    const entries = inside(folder)
    const cost = bytesOf(entries.map(lineOf)) - bytesOf([lineOf(folder)])
    if (cost > room) continue
    room -= cost
    shown.delete(folder)
    for (const entry of entries) shown.add(entry)
    waiting.push(...foldersOf(entries))
  }
  return [...shown].map(lineOf).toSorted()
}

function inside({ name, paths }: Entry): Entry[] {
  const groups = Map.groupBy(paths, (path) => path.slice(0, path.indexOf('/', name.length) + 1 || undefined))
  return [...groups].map(([own, under]) => ({ name: own, paths: under }))
}

function foldersOf(entries: Entry[]): Entry[] {
  return entries.filter(isFolder).toSorted((a, b) => b.paths.length - a.paths.length)
}
