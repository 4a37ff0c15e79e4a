// What a task or a whole run has changed.
import type { Changes } from '#shared/changes.ts'
import { acceptedHandIn, isFinished, pendingHandIn } from '#shared/run/lookup.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { listChanges } from '../git/diffs.ts'
import type { Repository } from '../git/repository.ts'
import { git } from '../git/run-git.ts'
import { Lane } from '../lanes/lane.ts'

type Range = Omit<Changes, 'files'>

export async function changesOf(repository: Repository, run: Run, task?: Task): Promise<Changes> {
  const none: Range = { from: run.head, to: run.head, live: false }
  const range = task ? ((await rangeOf(repository, task)) ?? none) : { ...none, from: run.upstream }
  return { ...range, files: range.from === range.to ? [] : await listChanges(repository, range.from, range.to) }
}

async function rangeOf(repository: Repository, task: Task): Promise<Range | undefined> {
  const { seat, shelved } = task.attempt ?? {}
  const merged = acceptedHandIn(task)?.merged
  if (merged) return { from: merged.onto, to: merged.commit, live: false }
  if (shelved?.ref) {
    const [to = '', from = ''] = (await git(repository, ['rev-parse', shelved.ref, `${shelved.ref}^`])).split('\n')
    return { from, to, live: false }
  }
  if (isFinished(task) || !seat) return undefined
  const work = pendingHandIn(task)?.work
  if (work) return { from: work.base, to: work.commit, live: false }
  const snapshot = await Lane.at(seat.lane)?.snapshot()
  return snapshot && { from: snapshot.head, to: snapshot.tree, live: true }
}
