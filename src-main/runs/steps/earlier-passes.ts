// A pass on a tree holds for every commit of that tree. A failure never does: it may have been chance.
import { randomUUID } from 'node:crypto'
import { checksOf, passed } from '#shared/run/lookup.ts'
import type { Check } from '#shared/run/run.ts'
import { changedFiles } from '../../git/commits.ts'
import type { Checkout } from '../../git/run-git.ts'
import type { AttemptStep } from '../step.ts'

/** A pass of each command, made out to `commit`. All or none, since one command may build what the next one tests. */
export async function earlierPasses(
  step: AttemptStep,
  checkout: Checkout,
  commit: string,
  commands: readonly string[],
): Promise<Check[] | undefined> {
  const { run, task } = step
  const others = run.tasks.flatMap(checksOf).filter((check) => check.commit === commit && check.pristine)
  const checks = [...others, ...checksOf(task)].filter(({ purpose }) => purpose === 'verify')
  for (const [earlier, there] of Map.groupBy(checks, (check) => check.commit)) {
    const latest = commands.flatMap((command) => there.findLast((check) => check.command === command) ?? [])
    if (latest.filter(passed).length < commands.length) continue
    // Git may have collected a commit that never landed.
    const changed = earlier === commit ? [] : await changedFiles(checkout, earlier, commit).catch(() => undefined)
    if (changed?.length === 0) return latest.map((check) => copyOf(step, check, commit))
  }
  return undefined
}

function copyOf(step: AttemptStep, check: Check, commit: string): Check {
  const id = randomUUID()
  step.shop.book.keepOutput(id, step.outputOf(check.id))
  return { ...check, id, commit }
}
