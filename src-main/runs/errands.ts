// An errand asks a lasting member for words alone. It is a run of one task, so it has the same budgets, gates and recovery.
import { randomBytes } from 'node:crypto'
import { acceptedHandIn } from '#shared/run/lookup.ts'
import type { Origin, Run } from '#shared/run/run.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { asPlanMember } from '#shared/workbench/teams.ts'
import { openWorkspace, startingPoint } from '../git/repository.ts'
import { blankTask } from './rules/derived.ts'
import { newRun } from './rules/staging.ts'
import type { RunBook } from './run-book.ts'

export interface Errand {
  origin: Origin & { kind: 'room' | 'reflection' }
  member: Stored<'member'>
  /** The repository that the member may read. */
  workspace: string
  /** The task's id. */
  task: string
  title: string
  description: string
}

/** Checks the repository, and gives the function that starts the errand. */
export async function readyErrand(book: RunBook, errand: Errand): Promise<() => Run> {
  const { origin, member, task, title, description } = errand
  const repository = await openWorkspace(errand.workspace)
  const place = { workspace: repository.root, repository: repository.commonDir, base: await startingPoint(repository) }
  const plan = {
    goal: title,
    prepare: [],
    members: [{ ...asPlanMember(member), tools: ['read', 'glob', 'grep'] }],
    tasks: [{ ...blankTask(task, title, 'work'), member: member.name, description }],
  }
  return () => {
    const run = newRun(plan, { id: randomBytes(4).toString('hex'), dsh: 'user', ...place, now: book.moment().now })
    return book.start({ ...run, origin, identities: { [member.name]: member.id } })
  }
}

/** What the member handed in, once it has. */
export function answerOf({ tasks: [task] }: Run): string | undefined {
  return task && acceptedHandIn(task)?.submission.summary
}
