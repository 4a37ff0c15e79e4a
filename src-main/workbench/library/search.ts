// One search for the screen and for members. It matches parts of words, so Chinese needs no spaces and no index.
import { foldName } from '#shared/text.ts'
import type { Entry } from '#shared/workbench/library.ts'

/** Records never change in place, so what is derived from one holds for as long as it does. */
function remembered(derive: (entry: Entry) => string): (entry: Entry) => string {
  const known = new WeakMap<Entry, string>()
  return (entry) => {
    const value = known.get(entry) ?? derive(entry)
    known.set(entry, value)
    return value
  }
}

export const titleKey = (title: string): string => foldName(title).trim().replace(/\s+/g, ' ')
export const titleOf = remembered(({ title }) => titleKey(title))
const wordsOf = remembered(({ title, description, text }) => foldName(`${title}\n${description}\n${text}`))

let segmenter: Intl.Segmenter | undefined

/** A Chinese phrase is cut into its words, which need not stand together in an entry. */
function termsOf(query: string): string[] {
  const parts = query.split(' ').flatMap((part) => {
    if (!/\p{scx=Han}/u.test(part)) return part
    segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' })
    return [...segmenter.segment(part)].filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment)
  })
  return [...new Set(parts)].filter(Boolean)
}

/** Those that hold all of the words, or with `some` any, best first. Equals keep their order. */
export function searchEntries<Found extends Entry>(
  entries: readonly Found[],
  query: string,
  needs: 'all' | 'some' = 'all',
): Found[] {
  const whole = titleKey(query)
  const terms = termsOf(whole)
  const scoreOf = (entry: Entry): number => {
    const [title, words] = [titleOf(entry), wordsOf(entry)]
    const held = terms.filter((term) => words.includes(term))
    if (title === whole) return Number.MAX_SAFE_INTEGER
    if (needs === 'all' && held.length < terms.length) return 0
    return 2 * held.length + held.filter((term) => title.includes(term)).length + Number(words.includes(whole))
  }
  return entries
    .map((entry) => ({ entry, score: scoreOf(entry) }))
    .filter(({ score }) => score > 0)
    .toSorted((a, b) => b.score - a.score)
    .map(({ entry }) => entry)
}
