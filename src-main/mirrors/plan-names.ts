// Free text as the ids, names and titles that a plan allows.
import { PLAN_LIMITS } from '#shared/plan/plan.ts'
import { foldName } from '#shared/text.ts'

/** Leaves room for a number that makes a name unique. */
const LONGEST_NAME = PLAN_LIMITS.nameLength - 10

export function asLine(text: string, longest: number): string {
  const line = text.replace(/[\p{Cc}\s]+/gu, ' ').trim()
  return line
    .slice(0, longest)
    .replace(/\p{Cs}/gu, '')
    .trim()
}

/** A valid name for each, unique whatever its case. The first use of a name that is already valid keeps it. */
export function uniqueNames(written: string[], fallback: string): string[] {
  const stems = written.map((name) => asLine(name, LONGEST_NAME) || fallback)
  const taken = new Set(stems.map(foldName))
  const uses = new Map<string, number>()
  return stems.map((stem) => {
    let use = (uses.get(foldName(stem)) ?? 0) + 1
    if (use > 1) while (taken.has(foldName(`${stem}-${use}`))) use++
    const name = use > 1 ? `${stem}-${use}` : stem
    uses.set(foldName(stem), use)
    taken.add(foldName(name))
    return name
  })
}
