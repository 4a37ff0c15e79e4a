// A file's patch as numbered lines, in blocks small enough to draw and colour one at a time.
import { parsePatch, type StructuredPatchHunk } from 'diff'

export type Side = 'old' | 'new'

export interface DiffLine {
  kind: 'added' | 'removed' | 'context'
  text: string
  old?: number
  new?: number
  /** It ends its file, with no line break. */
  unterminated?: boolean
}

export interface Block {
  lines: DiffLine[]
  /** The lines of its hunk just before it, which may have opened a comment or a string. */
  leadIn: DiffLine[]
  /** How many unchanged lines the patch leaves out above it. */
  skipped: number
}

const BLOCK_LINES = 100
const LEAD_IN_LINES = 400

export function blocksOf(patch: string): Block[] {
  const blocks: Block[] = []
  let next = 1
  // A file that became a link, or the reverse, comes as two patches.
  for (const hunk of parsePatch(patch).flatMap(({ hunks }) => hunks)) {
    const lines = linesOf(hunk)
    for (let start = 0; start < lines.length; start += BLOCK_LINES) {
      blocks.push({
        lines: lines.slice(start, start + BLOCK_LINES),
        leadIn: lines.slice(Math.max(0, start - LEAD_IN_LINES), start),
        skipped: start === 0 ? Math.max(0, hunk.oldStart - next) : 0,
      })
    }
    next = hunk.oldStart + hunk.oldLines
  }
  return blocks
}

function linesOf({ oldStart, newStart, lines: marked }: StructuredPatchHunk): DiffLine[] {
  const lines: DiffLine[] = []
  let [oldNumber, newNumber] = [oldStart, newStart]
  for (const line of marked) {
    const text = line.slice(1).replace(/\r$/, '')
    if (line.startsWith('+')) lines.push({ kind: 'added', text, new: newNumber++ })
    else if (line.startsWith('-')) lines.push({ kind: 'removed', text, old: oldNumber++ })
    else if (line.startsWith('\\')) Object.assign(lines.at(-1) ?? {}, { unterminated: true })
    else lines.push({ kind: 'context', text, old: oldNumber++, new: newNumber++ })
  }
  return lines
}

/** Where a comment on the line points: into the new file, unless the line is gone from it. */
export function anchorOf(line: DiffLine): { side: Side; line: number } {
  return line.new === undefined ? { side: 'old', line: line.old ?? 1 } : { side: 'new', line: line.new }
}
