// The run's own branch. It lives in the user's repository, so they may have moved it, deleted it or checked it out.
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import type { Run } from '#shared/run/run.ts'
import { advanceBranch, type Branch, ensureBranch } from '../../git/branches.ts'
import { updateRef } from '../../git/update-ref.ts'
import type { Step } from '../step.ts'

export async function runBranch(step: Step): Promise<Branch> {
  return ensureBranch(await step.repository(), step.run.branch, step.run.head)
}

export function branchMoved({ branch, head }: Run): Refusal {
  return new Refusal('failure', message('repository.branchMoved', { branch, commit: head }))
}

/** False if it has moved since it was read. */
export async function advanceRunBranch(step: Step, branch: Branch, to: string): Promise<boolean> {
  step.signal.throwIfAborted()
  const advance = await advanceBranch(await step.repository(), branch, to)
  if (advance.kind !== 'uncommitted') return advance.kind === 'moved'
  const params = { branch: branch.name, path: branch.checkedOutIn ?? '', paths: advance.paths }
  throw new Refusal('failure', message('repository.branchInUse', params))
}

/** Keeps a commit that is on no branch from git's garbage collection. */
export async function saveWork(step: Step, name: string, commit: string): Promise<string> {
  const ref = `refs/control-room/${name}`
  await updateRef(await step.repository(), ref, commit)
  return ref
}
