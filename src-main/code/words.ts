// How code and queries are cut into words, so that `getUser`, `get_user` and `get-user.ts` find each other.
import { HUMP, type Phrase, phrasesOf, termsOf } from '../sessions/terms.ts'
import { linesOf, symbolOn } from './symbols.ts'

const IDENTIFIER = /[\p{L}\p{N}\p{M}_]+/gu
/** A word that nobody asks for. It keeps a phrase from running on from one identifier into the next. */
const GAP = ' \uE000 '

export interface FileTerms {
  /** Whole, to tell the very symbol from one that only holds the word. */
  names: string
  symbols: string
  words: string
}

export interface Word {
  flat: string
  /** For FTS5's MATCH. */
  match: string
  /** Its parts, to find it in a line. */
  phrase: Phrase
}

/** Without case and without what joins words. */
export function flatten(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/[_$-]/g, '')
}

export function termsOfFile(text: string): FileTerms {
  const symbols = linesOf(text).flatMap((line) => symbolOn(line) ?? [])
  const distinct = (identifiers: string[] | null): string => termsOf([...new Set(identifiers)].join(GAP))
  return { names: symbols.map(flatten).join(' '), symbols: distinct(symbols), words: distinct(text.match(IDENTIFIER)) }
}

export function wordsOf(query: string): Word[] {
  return [...new Set(query.match(IDENTIFIER))].flatMap((typed) => {
    const flat = flatten(typed)
    const [[joined], [phrase]] = [phrasesOf(flat), phrasesOf(typed.replace(HUMP, '_'))]
    return joined && phrase ? { flat, phrase, match: `${quoted(joined)} OR ${quoted(phrase)}` } : []
  })
}

function quoted({ words, isOpen }: Phrase): string {
  return `"${words.join(' ')}"${isOpen ? '*' : ''}`
}
