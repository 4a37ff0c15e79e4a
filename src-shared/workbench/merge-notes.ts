/** Every line of both, in its own order. The lines with which both begin or end are there once. */
export function mergeNotes(theirs: string, mine: string): string {
  if (theirs === '' || mine === '') return theirs + mine
  const [their, my] = [theirs.split('\n'), mine.split('\n')]
  const shorter = Math.min(their.length, my.length)
  let [head, tail] = [0, 0]
  while (head < shorter && their[head] === my[head]) head++
  while (head + tail < shorter && their.at(-1 - tail) === my.at(-1 - tail)) tail++
  return [...their.slice(0, their.length - tail), ...my.slice(head)].join('\n')
}
