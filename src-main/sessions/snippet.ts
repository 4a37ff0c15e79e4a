// Finds a phrase in a text as the index would, and quotes what is around it.
import type { Snippet } from '#shared/sessions.ts'
import { HUMP, type Phrase, UNSPACED } from './terms.ts'

const AROUND = { before: 40, after: 140 }
const LETTER = '[\\p{L}\\p{N}]'
const WORD_START = new RegExp(`(?<!${LETTER})|(?<=${UNSPACED.source})|(?=${UNSPACED.source})|${HUMP.source}`, 'uy')

interface Place {
  text: string
  start: number
  end: number
}
type Finder = (text: string) => Place | undefined

export function finderOf({ words }: Pick<Phrase, 'words'>): Finder {
  const accented = (word: string): string => word.normalize('NFD').replace(/(\P{M})\p{M}*/gu, '$1\\p{M}*')
  const pattern = new RegExp(words.map(accented).join('[^\\p{L}\\p{N}]*'), 'giu')
  const findIn = (text: string): Place | undefined => {
    pattern.lastIndex = 0
    for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
      WORD_START.lastIndex = found.index
      if (WORD_START.test(text)) return { text, start: found.index, end: pattern.lastIndex }
    }
    return undefined
  }
  return (text) => {
    const place = findIn(text)
    const plain = place ? text : text.normalize('NFKD')
    return plain === text ? place : findIn(plain)
  }
}

/** It marks the phrases together if they stand together, or else the first. */
export function quoterOf(phrases: Phrase[]): (text: string) => Snippet {
  const together = phrases.length > 1 ? [{ words: phrases.flatMap(({ words }) => words) }] : []
  const finders = [...together, ...phrases].map(finderOf)
  return (whole) => {
    const places = finders.values().map((find) => find(whole))
    const { text, start, end } = places.find(Boolean) ?? { text: whole, start: 0, end: 0 }
    const part = (from: number, to: number): string =>
      text.slice(Math.max(0, from), to).replace(/\s+/g, ' ').normalize().toWellFormed()
    const before = (start > AROUND.before ? '…' : '') + part(start - AROUND.before, start).trimStart()
    const after = part(end, end + AROUND.after).trimEnd() + (text.length > end + AROUND.after ? '…' : '')
    const marked = part(start, end)
    return { snippet: before + marked + after, match: [before.length, before.length + marked.length] }
  }
}
