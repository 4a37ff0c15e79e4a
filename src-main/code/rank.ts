// Which files answer a query best, and which line of each to show.
import type { CodeHit } from '#shared/code.ts'
import { quoterOf } from '../sessions/snippet.ts'
import type { BlobStore } from './blob-store.ts'
import { linesOf, symbolOn } from './symbols.ts'
import { flatten, type Word } from './words.ts'

const POINTS = { path: 100, symbol: 60, word: 20 }

export interface IndexedFile {
  path: string
  /** With a slash before it. */
  flatPath: string
  blob: string
  row: number
}

interface Scored {
  file: IndexedFile
  score: number
  /** How many of the words are the whole name of the file, or of a symbol in it. */
  exact: number
}

/** The files that hold every word. */
export function score(store: BlobStore, files: IndexedFile[], words: Word[]): Scored[] {
  let scored = words.length > 0 ? files.map((file) => ({ file, score: 0, exact: 0 })) : []
  for (const { flat, match } of words) {
    if (scored.length === 0) break
    const [names, symbols, texts] = [match.name, match.symbol, match.text].map((one) => store.rowsMatching(one))
    const asFileName = `/${flat}.`
    scored = scored.filter((one) => {
      const { flatPath, row } = one.file
      const isInPath = flatPath.includes(flat)
      const isInSymbol = symbols?.[row] === 1
      const isInText = isInSymbol || texts?.[row] === 1
      const points = (isInPath ? POINTS.path : 0) + (isInSymbol ? POINTS.symbol : 0) + (isInText ? POINTS.word : 0)
      one.score += points
      one.exact += (names?.[row] ?? 0) + Number(isInPath && flatPath.includes(asFileName))
      return points > 0
    })
  }
  return scored
}

/** Best first, without sorting the rest. */
export function bestOf(scored: Scored[], count: number): Scored[] {
  const best: Scored[] = []
  for (const one of scored) {
    const place = best.findLastIndex((other) => outranks(other, one)) + 1
    if (place < count) best.splice(place, 0, one)
    if (best.length > count) best.pop()
  }
  return best
}

function outranks(a: Scored, b: Scored): boolean {
  const lead = a.score - b.score || a.exact - b.exact || b.file.path.length - a.file.path.length
  return lead === 0 ? a.file.path < b.file.path : lead > 0
}

/** The line with the most of the words, where a declaration counts for more than a use. */
export function bestLine(text: string, words: Word[]): Pick<CodeHit, 'line' | 'snippet' | 'match'> {
  const lines = linesOf(text)
  const flatLines = flatten(lines.join('\n')).split('\n')
  const worthOf = (line: string, index: number): number => {
    const found = words.filter(({ flat }) => flatLines[index]?.includes(flat))
    if (found.length === 0) return line.trim() ? 0 : -1
    const symbol = flatten(symbolOn(line) ?? '')
    return found.reduce((sum, { flat }) => sum + 2 + Number(symbol.includes(flat)) + Number(symbol === flat), 0)
  }
  const worths = lines.map(worthOf)
  const best = worths.indexOf(worths.reduce((most, worth) => Math.max(most, worth)))
  return { line: best + 1, ...quoterOf(words.map(({ phrase }) => phrase))(lines[best]?.trim() ?? '') }
}
