// The documents of a run, and the constraints that they state.
import { type Message, message } from '../i18n/message.ts'
import type { Contract } from '../plan/plan.ts'
import { foldName } from '../text.ts'
import { frontierOf } from './frontier.ts'
import { acceptedHandIn } from './lookup.ts'
import type { Artifact, Constraint, Run, Task } from './run.ts'

export interface RunArtifact extends Artifact {
  task: string
  member: string
  /** Its task has not been accepted yet, so no other member is shown it. */
  isDraft: boolean
}

export const isSameName = (a: string, b: string): boolean => foldName(a) === foldName(b)

/** The newest version of each, in the order in which they were first written. */
export function artifactsOf(
  run: Pick<Run, 'tasks'>,
  counts: (artifact: RunArtifact) => boolean = () => true,
): RunArtifact[] {
  const versions = frontierOf(run).where(hasArtifacts).flatMap(versionsBy).filter(counts)
  const byName = new Map(versions.toSorted((a, b) => a.at - b.at).map((one) => [one.name.toLowerCase(), one]))
  return [...byName.values()]
}

/** What a task builds on: the accepted artifacts, and its own drafts. */
export function artifactsFor(run: Pick<Run, 'tasks'>, task?: string): RunArtifact[] {
  return artifactsOf(run, (artifact) => !artifact.isDraft || artifact.task === task)
}

function hasArtifacts({ attempt }: Task): boolean {
  return attempt?.artifacts !== undefined
}

function versionsBy(task: Task): RunArtifact[] {
  const { artifacts = [], member = '' } = task.attempt ?? {}
  return artifacts.map((artifact) => ({ ...artifact, task: task.id, member, isDraft: !acceptedHandIn(task) }))
}

export function constraintsOf(run: Pick<Run, 'tasks'>, task?: string): Constraint[] {
  return artifactsFor(run, task).flatMap((artifact) => artifact.constraints)
}

export function uncovered(constraints: readonly Constraint[], tasks: readonly Contract[]): Message[] {
  const covered = tasks.flatMap(({ covers = [] }) => covers)
  return constraints
    .filter(({ id }) => !covered.some((other) => isSameName(id, other)))
    .map(({ id, text }) => message('artifact.uncovered', { id, text }))
}
