// What the Artifacts tab holds.
import { artifactsOf, isSameName, type RunArtifact } from '#shared/run/artifacts.ts'
import type { Post, Run, Task } from '#shared/run/run.ts'

export interface Document {
  name: string
  /** The task that wrote it last, or that is to write it. */
  task: Task
  written?: RunArtifact
}

/** In the plan's order, so that none moves when it is written. */
export function documentsOf(run: Pick<Run, 'tasks'>): Document[] {
  const artifacts = artifactsOf(run)
  const named = run.tasks.flatMap((task) =>
    [...(task.artifacts ?? []), ...(task.attempt?.artifacts ?? []).map(({ name }) => name)].map((name) => ({
      name,
      task,
    })),
  )
  return named
    .filter((one) => one === named.find(({ name }) => isSameName(name, one.name)))
    .map(({ name, task }) => {
      const written = artifacts.find((artifact) => isSameName(artifact.name, name))
      return { name, written, task: run.tasks.find(({ id }) => id === written?.task) ?? task }
    })
}

export function decisionsOf({ posts }: Pick<Run, 'posts'>): Post[] {
  return posts.filter(({ kind }) => kind === 'decision')
}

export function hasShelf(run: Run): boolean {
  const hasDocuments = run.tasks.some((task) => task.artifacts?.length || task.attempt?.artifacts?.length)
  return hasDocuments || decisionsOf(run).length > 0 || Boolean(run.charter?.attachments?.length)
}
