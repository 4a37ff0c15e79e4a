// Which files answer a query best, and which line of each to show.
import type { CodeHit } from '#shared/code.ts'
import { quoterOf } from '../sessions/snippet.ts'
import type { BlobStore } from './blob-store.ts'
import { linesOf, symbolOn } from './symbols.ts'
import { flatten, type Word } from './words.ts'

const POINTS = { path: 100, symbol: 60, word: 20 }

export interface IndexedFile {
  path: string
  flatPath: string
  blob: string
  row: number
}

export interface Ranked {
  file: IndexedFile
  score: number
  /** How many of the words are the whole name of the file, or of a symbol in it. */
  exact: number
}

/** The files that hold every word, best first. */
export function rank(store: BlobStore, files: IndexedFile[], words: Word[]): Ranked[] {
  let ranked = words.length > 0 ? files.map((file) => ({ file, score: 0, exact: 0 })) : []
  for (const { flat, match } of words) {
    const symbols = store.rowsMatching('symbols', match)
    const names = store.rowsMatching('names', `"${flat}"`)
    const texts = store.rowsMatching('words', match)
    ranked = ranked.filter((one) => {
      const { flatPath, row } = one.file
      const isInPath = flatPath.includes(flat)
      const points =
        (isInPath ? POINTS.path : 0) + (symbols.has(row) ? POINTS.symbol : 0) + (texts.has(row) ? POINTS.word : 0)
      one.score += points
      one.exact += Number(names.has(row)) + Number(isInPath && `/${flatPath}`.includes(`/${flat}.`))
      return points > 0
    })
  }
  return ranked.toSorted((a, b) => b.score - a.score || b.exact - a.exact || a.file.path.length - b.file.path.length)
}

/** The line with the most of the words, where a declaration counts for more than a use. */
export function bestLine(text: string, words: Word[]): Pick<CodeHit, 'line' | 'snippet' | 'match'> {
  const lines = linesOf(text)
  const worthOf = (line: string): number => {
    const flatLine = flatten(line)
    const found = words.filter(({ flat }) => flatLine.includes(flat))
    if (found.length === 0) return line.trim() ? 0 : -1
    const symbol = flatten(symbolOn(line) ?? '')
    return found.reduce((sum, { flat }) => sum + 2 + Number(symbol.includes(flat)) + Number(symbol === flat), 0)
  }
  const worths = lines.map(worthOf)
  const best = worths.indexOf(worths.reduce((most, worth) => Math.max(most, worth)))
  return { line: best + 1, ...quoterOf(words.map(({ phrase }) => phrase))(lines[best]?.trim() ?? '') }
}
