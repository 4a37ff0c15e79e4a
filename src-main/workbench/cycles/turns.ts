// The turns that lasting members have taken. They are counted from the stored runs, so a crash can neither lose nor repeat one.
import { attemptsOf } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { sum } from '#shared/sum.ts'

export interface Stint {
  run: string
  /** The member's id, and its name in that run. */
  member: string
  name: string
  turns: number
}

export function stintsOf({ id: run, origin, identities = {}, tasks }: Run): Stint[] {
  if (origin?.kind === 'reflection') return []
  return Object.entries(identities).flatMap(([name, member]) => {
    const own = tasks.flatMap(attemptsOf).filter((attempt) => attempt.member === name)
    return own.length > 0 ? { run, member, name, turns: sum(own.map(({ turn }) => turn)) } : []
  })
}

export const totalTurns = (stints: readonly Stint[]): number => sum(stints.map(({ turns }) => turns))
