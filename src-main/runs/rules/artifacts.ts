// Who may write which document, and whether a task's documents let it be accepted.
import { message } from '#shared/i18n/message.ts'
import type { Problem } from '#shared/problem.ts'
import { inspect } from '#shared/run/artifact-rules.ts'
import { artifactsFor, isSameName } from '#shared/run/artifacts.ts'
import type { Artifact, Run, Task } from '#shared/run/run.ts'

/** Throws, in words for the member, unless the document is the task's own. */
export function readArtifact(run: Run, task: Task, typed: string, text: string): Omit<Artifact, 'id' | 'at'> {
  const ownName = ({ artifacts }: Task): string | undefined => artifacts?.find((name) => isSameName(name, typed))
  const name = ownName(task)
  if (name === undefined) {
    const owner = run.tasks.find(ownName)
    const whose = owner ? `belongs to the task ${owner.id}` : 'is no artifact of this run'
    throw new Error(`Nothing was written: ${typed} ${whose}. Yours are: ${task.artifacts?.join(', ') ?? 'none'}.`)
  }
  const rule = run.charter?.artifactRules?.find((one) => isSameName(one.name, name))
  return { name, length: text.length, ...inspect(text, rule) }
}

/** A repair need only write those that it changes. */
export function artifactProblems(run: Run, task: Task): Problem[] {
  const written = task.kind === 'repair' ? artifactsFor(run, task.id) : (task.attempt?.artifacts ?? [])
  return (task.artifacts ?? [])
    .flatMap(
      (name) => written.find((one) => isSameName(one.name, name))?.faults ?? message('artifact.missing', { name }),
    )
    .map((fault) => ({ message: fault }))
}
