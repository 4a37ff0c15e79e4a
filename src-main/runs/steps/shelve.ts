// Stops an abandoned attempt's member, and saves its work to a ref before its lane passes to another task.
import { setTimeout as sleep } from 'node:timers/promises'
import { landedCommit, pendingHandIn, required } from '#shared/run/lookup.ts'
import { commitTree } from '../../git/commits.ts'
import { Lane, setAside } from '../../lanes/lane.ts'
import type { AttemptStep } from '../step.ts'
import { saveWork } from './run-branch.ts'

const RETRY_MS = 30_000

export async function shelveAttempt(step: AttemptStep): Promise<void> {
  await step.stopMember()
  const { lane } = required(step.task.attempt.seat, 'a seat')
  let ref: string | undefined
  try {
    ref = await saveWhatIsThere(step, lane)
  } catch {
    // Until it can at least be renamed, the lane stays held.
    if (
      !(await Promise.try(() => setAside(lane)).then(
        () => true,
        () => false,
      ))
    )
      return sleep(RETRY_MS, undefined, { signal: step.signal })
  }
  step.decide(() => [{ type: 'attempt.shelved', task: step.task.id, attempt: step.attempt, shelved: { ref } }])
}

async function saveWhatIsThere(step: AttemptStep, root: string): Promise<string | undefined> {
  const { task } = step
  const handedIn = task.attempt.wasTaken ? undefined : pendingHandIn(task)?.work
  if (handedIn) return handedIn.commit === handedIn.base ? undefined : saveWork(step, step.attempt, handedIn.commit)
  const lane = required(Lane.at(root), 'a lane that git can read')
  if (landedCommit(task)) return lane.saveLeftovers()
  const { head, tree } = await lane.snapshot()
  return tree === head
    ? undefined
    : saveWork(step, step.attempt, await commitTree(lane, tree, [head], `Unfinished: ${task.title}`))
}
