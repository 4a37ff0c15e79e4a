// How code and queries are cut into terms, so that `getUser`, `get_user` and `get-user.ts` find each other.
// A term says all by itself, so the index keeps no positions, and a common beginning is quick to look up.
import { HUMP, type Phrase, SHORTEST_PREFIX, UNSPACED } from '../sessions/terms.ts'
import { linesOf, symbolOn } from './symbols.ts'

/** A run of Chinese or Japanese, or an identifier. */
const PIECE = new RegExp(String.raw`([${UNSPACED.source}&&\p{L}]+)|[[\p{L}\p{N}\p{M}_]--${UNSPACED.source}]+`, 'gv')
const JOINT = new RegExp(`_+|${HUMP.source}`)
/** The rest of an identifier is data, such as base64. */
const LONGEST_IDENTIFIER = 100
const LONGEST_GRAM = 3
/** A term's first letter says where it stood. A name is whole, to tell the very symbol from one that only holds the word. */
const PLACES = { name: 'n', symbol: 's', text: 't' }

export interface Word {
  flat: string
  /** For FTS5's MATCH. */
  match: Record<keyof typeof PLACES, string>
  /** Its parts, to find it in a line. */
  phrase: Phrase
}

/** Without case and without what joins words. */
export function flatten(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/[_$-]/g, '')
}

export function termsOfFile(text: string): string {
  const symbols = linesOf(text).flatMap((line) => symbolOn(line) ?? [])
  const names = symbols.map((symbol) => PLACES.name + flatten(symbol))
  const inSymbols = termsIn(symbols.join(' '))
  // A symbol's word is in the text too, which need not be said. Its grams are kept, since one word is several of those.
  const inText = [...termsIn(text)].filter((term) => !inSymbols.has(term) || term.match(UNSPACED))
  const at = (place: string, terms: string[]): string[] => terms.map((term) => place + term)
  return [...names, ...at(PLACES.symbol, [...inSymbols]), ...at(PLACES.text, inText)].join(' ')
}

export function wordsOf(query: string): Word[] {
  return [...piecesOf(query)].flatMap(([piece, isUnspaced]) => {
    const parts = isUnspaced ? Array.from(piece) : partsOf(piece)
    const flat = parts.join('')
    const isOpen = !isUnspaced && flat.length >= SHORTEST_PREFIX
    const terms = isUnspaced ? gramsOf(parts, Math.min(parts.length, LONGEST_GRAM)) : [flat]
    const at = (place: string): string => terms.map((term) => `"${place}${term}"${isOpen ? '*' : ''}`).join(' AND ')
    const match = { name: `"${PLACES.name}${flat}"`, symbol: at(PLACES.symbol), text: at(PLACES.text) }
    return flat ? { flat, match, phrase: { words: parts, isOpen } } : []
  })
}

/** `getUserById` gives `getuserbyid`, `userbyid`, `byid` and `id`, and `by`, which is too short to be found as a beginning. */
function termsIn(text: string): Set<string> {
  const terms = new Set<string>()
  for (const [piece, isUnspaced] of piecesOf(text)) {
    if (isUnspaced) {
      const characters = Array.from(piece)
      for (let length = 1; length <= LONGEST_GRAM; length++)
        for (const gram of gramsOf(characters, length)) terms.add(gram)
      continue
    }
    let tail = ''
    for (const part of partsOf(piece).toReversed()) {
      terms.add((tail = part + tail))
      if (part.length < SHORTEST_PREFIX) terms.add(part)
    }
  }
  return terms
}

/** Each with whether it is Chinese or Japanese. */
function piecesOf(text: string): Map<string, boolean> {
  const pieces = new Map<string, boolean>()
  for (const [piece, unspaced] of text.normalize('NFKC').matchAll(PIECE)) pieces.set(piece, unspaced !== undefined)
  return pieces
}

function partsOf(identifier: string): string[] {
  const parts = identifier.slice(0, LONGEST_IDENTIFIER).toWellFormed().split(JOINT)
  return parts.filter(Boolean).map((part) => part.toLowerCase())
}

function gramsOf(characters: string[], length: number): string[] {
  return characters.slice(length - 1).map((_, start) => characters.slice(start, start + length).join(''))
}
