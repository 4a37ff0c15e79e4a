// Whom a text addresses. Chinese has no spaces between words, so only other scripts need a boundary around a mention.
import { foldName } from '../text.ts'

const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}]`
const SPACED_LETTER = String.raw`[[\p{L}\p{N}\p{M}_]--${UNSPACED}]`
/** Not that of an e-mail address. */
const AT_SIGN = new RegExp(`(?<!${SPACED_LETTER})[@＠]`, 'gv')
const ENDS_IN_WORD = new RegExp(`${SPACED_LETTER}$`, 'v')
const WORD_GOES_ON = new RegExp(`^-?${SPACED_LETTER}`, 'v')
const CODE = /```[^]*?(?:```|$)|`[^`\n]*`/g
const LONGEST_NAME = 100

export const EVERYONE = ['all', 'everyone', '所有人']

/** In order of their first mention. The longest name wins, and of two with one name the first. Code mentions nobody. */
export function mentionsIn<Named extends { name: string }>(text: string, candidates: readonly Named[]): Named[] {
  const prose = foldName(text.replace(CODE, ' '))
  const names = candidates
    .map((named) => ({ named, name: foldName(named.name) }))
    .toSorted((a, b) => b.name.length - a.name.length)
  const isAt = (start: number, name: string): boolean =>
    prose.startsWith(name, start) &&
    !(ENDS_IN_WORD.test(name) && WORD_GOES_ON.test(prose.slice(start + name.length, start + name.length + 3)))
  const found = prose.matchAll(AT_SIGN).flatMap(({ index }) => {
    const match = names.find(({ name }) => isAt(index + 1, name))
    return match ? [match.named] : []
  })
  return [...new Set(found)]
}

/** The mention that is being typed at the end of `text`: where its sign is, and the name so far. */
export function mentionBegun(text: string): { start: number; typed: string } | undefined {
  const start = [...text.matchAll(AT_SIGN)].at(-1)?.index
  if (start === undefined) return undefined
  const typed = text.slice(start + 1)
  return typed.length > LONGEST_NAME || /^\s|\n/.test(typed) ? undefined : { start, typed }
}
