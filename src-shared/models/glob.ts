const charactersOf = (text: string): string[] =>
  Array.from(text.trim().normalize(), (character) => character.toLowerCase())

/**
 * Whether a whole name fits a pattern with `*` and `?`, in any letter case.
 * Only the latest `*` is ever tried again, so no pattern takes longer than its length times the name's.
 */
export function matchesGlob(glob: string, name: string): boolean {
  const pattern = charactersOf(glob)
  const text = charactersOf(name)
  let star: { after: number; upTo: number } | undefined
  let inPattern = 0
  let inText = 0
  while (inText < text.length) {
    if (pattern[inPattern] === '*') {
      star = { after: ++inPattern, upTo: inText }
    } else if (pattern[inPattern] === '?' || pattern[inPattern] === text[inText]) {
      inPattern++
      inText++
    } else if (star) {
      inPattern = star.after
      inText = ++star.upTo
    } else {
      return false
    }
  }
  return pattern.slice(inPattern).every((character) => character === '*')
}
