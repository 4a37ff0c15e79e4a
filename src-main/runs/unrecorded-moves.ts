// A crash or a full disk can fall between the move of a branch and its record. The driver would catch up by itself,
// but a person's command may come first, and must not skip, restart or discard what has already landed.
import { Refusal } from '#shared/problem.ts'
import { isFinished, pendingHandIn } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { readBranch } from '../git/branches.ts'
import { isAncestor } from '../git/commits.ts'
import { GitError } from '../git/run-git.ts'
import { whileFinishing } from './rules/finishing.ts'
import { acceptLanded } from './rules/hand-ins.ts'
import type { Workshop } from './step.ts'

/** Carries out a person's command on a run whose record agrees with its branches. */
export function whenCaughtUp<Result>(
  shop: Workshop,
  id: string,
  command: () => Result | Promise<Result>,
): Promise<Result> {
  return shop.undisturbed(async () => {
    const run = shop.book.find(id)
    try {
      if (run) await recordMoves(shop, run)
    } catch (error) {
      // A run whose repository is gone can still be discarded.
      if (!(error instanceof GitError || error instanceof Refusal)) throw error
    }
    return command()
  })
}

async function recordMoves({ book, repositoryOf }: Workshop, run: Run): Promise<void> {
  const isOn = async (name: string, commit: string): Promise<boolean> => {
    const repository = await repositoryOf(run)
    const branch = await readBranch(repository, name)
    return branch !== undefined && isAncestor(repository, commit, branch.commit)
  }
  for (const task of run.tasks.filter((one) => !isFinished(one))) {
    const merged = pendingHandIn(task)?.merged
    if (!merged || merged.commit === merged.onto || !(await isOn(run.branch, merged.commit))) continue
    const { head } = book.get(run.id)
    const isBehindHead = await isAncestor(await repositoryOf(run), merged.commit, head)
    book.decide(run.id, acceptLanded(task.id, isBehindHead ? head : merged.commit))
  }
  const { delivering, wishes, recommitted, head, base } = book.get(run.id)
  const commit = recommitted?.commit ?? head
  if (delivering && wishes.branch === undefined && !wishes.push && (await isOn(base.branch, commit))) {
    book.decide(
      run.id,
      whileFinishing({ type: 'run.ended', phase: 'delivered', delivered: { branch: base.branch, commit } }),
    )
  }
}
