import type { Member } from '#shared/plan/plan.ts'
import { roundsOf } from '#shared/run/rounds.ts'
import type { Run, Task } from '#shared/run/run.ts'

/** Who could make the next repair. Where several authors' work is judged, the engine says whose repair it is. */
export function standInsFor(run: Run, check: Task): Member[] {
  const judged = check.reviews.length > 0 ? check.reviews : check.dependsOn
  const work = roundsOf(run, check).at(-2)?.repairs ?? run.tasks.filter(({ id }) => judged.includes(id))
  const authors = new Set(work.map(({ attempt }) => attempt?.member))
  return run.members.filter(({ name }) => name !== check.attempt?.member && !(authors.size === 1 && authors.has(name)))
}
