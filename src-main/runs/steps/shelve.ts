// Stops a cancelled task's member, and saves its work to a ref before its lane passes to another task.
import { pendingHandIn, required } from '#shared/run/lookup.ts'
import { commitTree } from '../../git/commits.ts'
import { mendWorktree, writeTree } from '../../git/worktree.ts'
import { setAside } from '../../lanes/lane.ts'
import { auditChanges } from '../rules/audit.ts'
import type { AttemptStep } from '../step.ts'
import { saveWork } from './run-branch.ts'

export async function shelveAttempt(step: AttemptStep): Promise<void> {
  const link = step.shop.linkTo(step.run.dsh)
  await link.search()
  await link.host?.bridge.interrupt(step.attempt).catch(() => {})
  let ref: string | undefined
  try {
    const commit = await commitWhatIsThere(step)
    if (commit) ref = await saveWork(step, step.attempt, commit)
  } catch {
    setAside(required(step.task.attempt.seat, 'a seat').lane)
  }
  step.decide(() => [{ type: 'attempt.shelved', task: step.task.id, shelved: { ref } }])
}

async function commitWhatIsThere(step: AttemptStep): Promise<string | undefined> {
  const handedIn = pendingHandIn(step.task)?.work
  if (handedIn) return handedIn.commit === handedIn.base ? undefined : handedIn.commit
  const lane = await step.lane()
  mendWorktree(lane)
  const { head, changes } = await lane.work()
  // Work outside the scope is kept too. Secrets still never enter the repository.
  const barred = new Set(auditChanges({ inScope: [], outOfScope: [] }, changes).map(({ path }) => path))
  const paths = changes.map(({ path }) => path).filter((path) => !barred.has(path))
  return paths.length === 0
    ? undefined
    : commitTree(lane, await writeTree(lane, paths), [head], `Unfinished: ${step.task.title}`)
}
