// How much of what is sent to the model a provider could take from its cache.
import type { ModelCall } from '../../e2e/support/script.ts'

/** As a provider lays it out: the system prompt, the tools, then the messages. What is not text counts as the tools. */
function laidOut({ text, tools, bytes }: ModelCall): string {
  const assignment = text.search(/^Task \S+:/m)
  return text.slice(0, assignment) + tools.join().padEnd(bytes - Buffer.byteLength(text)) + text.slice(assignment)
}

function sharedLength(a: string, b: string): number {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return length
}

/** In percent, of all that is sent after the first request. */
export function repeatedShare(calls: readonly ModelCall[]): number {
  const requests = calls.map(laidOut)
  let [repeated, all] = [0, 0]
  for (const [index, request] of [...requests.entries()].slice(1)) {
    repeated += Math.max(...requests.slice(0, index).map((earlier) => sharedLength(earlier, request)))
    all += request.length
  }
  return (100 * repeated) / all
}
