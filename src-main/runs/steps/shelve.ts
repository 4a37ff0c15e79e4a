// Stops an abandoned attempt's member, and saves its work to a ref before its lane passes to another task.
import { pendingHandIn, required } from '#shared/run/lookup.ts'
import { commitTree } from '../../git/commits.ts'
import { Lane, setAside } from '../../lanes/lane.ts'
import type { AttemptStep } from '../step.ts'
import { saveWork } from './run-branch.ts'

export async function shelveAttempt(step: AttemptStep): Promise<void> {
  await step.stopMember()
  const { lane } = required(step.task.attempt.seat, 'a seat')
  let ref: string | undefined
  try {
    const commit = await commitWhatIsThere(step, lane)
    if (commit) ref = await saveWork(step, step.attempt, commit)
  } catch {
    setAside(lane)
  }
  step.decide(() => [{ type: 'attempt.shelved', task: step.task.id, attempt: step.attempt, shelved: { ref } }])
}

async function commitWhatIsThere({ task }: AttemptStep, root: string): Promise<string | undefined> {
  const handedIn = pendingHandIn(task)?.work
  if (handedIn) return handedIn.commit === handedIn.base ? undefined : handedIn.commit
  const lane = required(Lane.at(root), 'a lane that git can read')
  const { head, tree } = await lane.snapshot()
  return tree === head ? undefined : commitTree(lane, tree, [head], `Unfinished: ${task.title}`)
}
