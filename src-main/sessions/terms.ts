// How text is cut into the words that search finds. Indexing and asking must cut alike.
import type { SearchHit } from '#shared/sessions.ts'

/** These scripts have no spaces, so each character is a word and a query is a phrase of them. */
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/gu
const HUMP = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g
/** Anything longer is data, such as base64. */
const NAME = /(?<![A-Za-z\d])[A-Za-z\d]{3,60}(?![A-Za-z\d])/g
const WORD = /[\p{L}\p{N}\p{M}]+/gu
/** A shorter beginning would match half of the index. */
const SHORTEST_PREFIX = 3
const SNIPPET = { before: 40, after: 140 }

const spaced = (text: string): string => text.normalize('NFKC').replace(UNSPACED, ' $& ')

/** `getUserById` is also indexed as `UserById`, `ById` and `Id`, so a query can begin at any hump. */
export function termsOf(text: string): string {
  const plain = spaced(text)
  const tails = [...new Set(plain.match(NAME))]
    .filter((name) => /.[A-Z]/.test(name))
    .flatMap((name) => [...name.matchAll(HUMP)].map(({ index }) => name.slice(index)))
  return [plain, ...tails].join('\n')
}

/** For FTS5's MATCH. Only letters and digits get in, so nothing that a person types is syntax. Empty if there are none. */
export function matchOf(query: string): string {
  return query.split(/\s+/).map(phraseOf).filter(Boolean).join(' AND ')
}

function phraseOf(text: string): string {
  const words = spaced(text).match(WORD)
  return words ? `"${words.join(' ')}"${(words.at(-1) ?? '').length >= SHORTEST_PREFIX ? '*' : ''}` : ''
}

export function snippetOf(text: string, query: string): Pick<SearchHit, 'snippet' | 'match'> {
  const line = text.replace(/\s+/g, ' ').trim()
  const found = [query.trim(), ...query.split(/\s+/)]
    .values()
    .map((wanted) => spaced(wanted).match(WORD)?.join('[^\\p{L}\\p{N}]{0,3}'))
    .map((pattern) => (pattern ? new RegExp(pattern, 'iu').exec(line) : null))
    .find(Boolean)
  const start = found?.index ?? 0
  const end = start + (found?.[0].length ?? 0)
  const before = start > SNIPPET.before ? `…${line.slice(start - SNIPPET.before, start)}` : line.slice(0, start)
  const after = line.length > end + SNIPPET.after ? `${line.slice(end, end + SNIPPET.after)}…` : line.slice(end)
  return {
    snippet: `${before}${line.slice(start, end)}${after}`.toWellFormed(),
    match: [before.length, before.length + end - start],
  }
}
