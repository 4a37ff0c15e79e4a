// Which words differ between a removed line and the added line that took its place.
import { diffWordsWithSpace } from 'diff'
import type { Token } from './colours.worker.ts'
import type { DiffLine } from './patch.ts'

/** From one offset in a line up to another. */
export type Stress = [start: number, end: number]

const MOST_EDITS = 48
const LONGEST_COMPARED_LINE = 500

/** Lines are paired only where as many were added as removed. Any other pairing would be a guess. */
export function stressesOf(lines: readonly DiffLine[]): Map<DiffLine, Stress[]> {
  const stresses = new Map<DiffLine, Stress[]>()
  const kinds = lines.map(({ kind }) => kind[0]).join('')
  for (const { index, 1: removed = '', 2: added = '' } of kinds.matchAll(/(r+)(a+)/g)) {
    if (removed.length !== added.length) continue
    for (const [offset, before] of lines.slice(index, index + removed.length).entries()) {
      const after = lines[index + removed.length + offset]
      const found = after && compare(before.text, after.text)
      if (found) stresses.set(before, found.removed).set(after, found.added)
    }
  }
  return stresses
}

/** Nothing for lines that have little in common. */
function compare(before: string, after: string): Record<'removed' | 'added', Stress[]> | undefined {
  const longest = Math.max(before.length, after.length)
  if (longest > LONGEST_COMPARED_LINE) return undefined
  const [removed, added]: [Stress[], Stress[]] = [[], []]
  let [inBefore, inAfter, kept] = [0, 0, 0]
  for (const part of diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS }) ?? []) {
    const { length } = part.value
    if (part.removed) removed.push([inBefore, inBefore + length])
    else if (part.added) added.push([inAfter, inAfter + length])
    else kept += length
    if (!part.added) inBefore += length
    if (!part.removed) inAfter += length
  }
  return kept * 3 >= longest ? { removed, added } : undefined
}

/** Cuts the tokens wherever a stress begins or ends. */
export function withStresses(
  tokens: readonly Token[],
  stresses: readonly Stress[],
): (Token & { isStressed: boolean })[] {
  let end = 0
  return tokens.flatMap(({ content, color }) => {
    const start = end
    end += content.length
    const cuts = [start, ...stresses.flat().filter((cut) => cut > start && cut < end)]
    return cuts.map((cut, index) => ({
      content: content.slice(cut - start, (cuts[index + 1] ?? end) - start),
      color,
      isStressed: stresses.some(([from, to]) => cut >= from && cut < to),
    }))
  })
}
