// A review or verification with all its rounds: what each one found, who repaired it, and what became of each finding.
import { acceptedHandIn } from './lookup.ts'
import type { Run, Task } from './run.ts'
import type { Finding } from './submission.ts'

export interface Round {
  check: Task
  /** `reopened`: an earlier round had it too. `fixed`: the next round no longer did. `open`: no round has followed. */
  findings: { finding: Finding; reopened: boolean; fate: 'open' | 'fixed' | 'persists' }[]
  /** What the next round waits for. */
  repairs: Task[]
}

export function judgesWork({ kind }: Pick<Task, 'kind'>): boolean {
  return kind === 'review' || kind === 'verification'
}

/** Oldest first, from any one of them. */
export function roundsOf(run: Pick<Run, 'tasks'>, any: Task): Round[] {
  const first = any.derived?.from ?? any.id
  const checks = run.tasks
    .filter((task) => task.id === first || (judgesWork(task) && task.derived?.from === first))
    .toSorted((a, b) => (a.derived?.round ?? 1) - (b.derived?.round ?? 1))
  const found = checks.map((check) => acceptedHandIn(check) && (acceptedHandIn(check)?.submission.findings ?? []))
  const has = (findings: Finding[] | undefined, { id }: Finding): boolean =>
    findings?.some((other) => other.id === id) ?? false

  return checks.map((check, index) => {
    const [next, nextFound] = [checks[index + 1], found[index + 1]]
    return {
      check,
      findings: (found[index] ?? []).map((finding) => ({
        finding,
        reopened: found.slice(0, index).some((earlier) => has(earlier, finding)),
        fate: !nextFound ? 'open' : has(nextFound, finding) ? 'persists' : 'fixed',
      })),
      repairs: run.tasks.filter(
        (task) =>
          task.kind === 'repair' &&
          task.derived &&
          next?.dependsOn.includes(task.id) &&
          !check.dependsOn.includes(task.id),
      ),
    }
  })
}

/** A finding keeps the id that it came with, or that the same words had before. Any other gets the next free one. */
export function identify(findings: readonly Finding[], earlier: readonly Finding[]): Finding[] {
  const gist = ({ problem, file }: Finding): string => `${file ?? ''} ${problem.toLowerCase().replace(/\s+/g, ' ')}`
  const taken = new Set([...earlier, ...findings].map(({ id }) => id?.trim()))
  let number = 0
  return findings.map((finding) => {
    const given = finding.id?.trim()
    // A fresh session may number its findings from 1 again. Another problem in another file is no old finding.
    const isReused = earlier.some(
      ({ id, file, problem }) => id === given && file !== finding.file && problem !== finding.problem,
    )
    let id = (!isReused && given) || earlier.find((other) => gist(other) === gist(finding))?.id
    while (!id) id = taken.has(`F${++number}`) ? undefined : `F${number}`
    return { ...finding, id }
  })
}
