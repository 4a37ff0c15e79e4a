// How text is cut into the words that search finds. Indexing and asking must cut alike.

/** These scripts have no spaces, so each character is a word and a query is a phrase of them. */
export const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/gu
export const HUMP = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g
/** With a capital inside. Anything longer is data, such as base64. */
const NAME = /(?<![A-Za-z\d])(?=[A-Za-z\d][a-z\d]*[A-Z])[A-Za-z\d]{3,60}(?![A-Za-z\d])/g
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu
/** A shorter beginning would match half of the index. */
export const SHORTEST_PREFIX = 3

/** Words that must follow one another. They hold no punctuation, so nothing that a person types is syntax. */
export interface Phrase {
  words: string[]
  /** The last word may go on. */
  isOpen: boolean
}

const spaced = (text: string): string => text.normalize('NFKC').replace(UNSPACED, ' $& ')

/** `getUserById` is also indexed as `UserById`, `ById` and `Id`, so a query can begin at any hump. */
export function termsOf(text: string): string {
  const plain = spaced(text)
  const tails = [...new Set(plain.match(NAME))].flatMap((name) =>
    [...name.matchAll(HUMP)].map(({ index }) => name.slice(index)),
  )
  return [plain, ...tails].join('\n')
}

export function phrasesOf(query: string): Phrase[] {
  return [...new Set(query.split(/\s+/))].flatMap((text) => {
    const words = spaced(text).match(WORD)
    return words ? { words, isOpen: (words.at(-1) ?? '').length >= SHORTEST_PREFIX } : []
  })
}
