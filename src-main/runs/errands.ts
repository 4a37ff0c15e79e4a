// An errand asks a lasting member for words alone. It is a run of one task, so it has the same budgets, gates and recovery.
import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import { acceptedHandIn } from '#shared/run/lookup.ts'
import type { Origin, Run } from '#shared/run/run.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { asPlanMember } from '#shared/workbench/teams.ts'
import { openWorkspace, requireCommit, startingPoint } from '../git/repository.ts'
import { READING_TOOLS } from './members/spec.ts'
import { blankTask } from './rules/derived.ts'
import { newRun } from './rules/staging.ts'
import type { RunBook } from './run-book.ts'

interface Errand {
  /** Of its run, with no hyphen. With one of its own, the caller can find the errand again after a restart. */
  id?: string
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
  const { id = randomBytes(4).toString('hex'), origin, member, task, title, description } = errand
  const repository = await openWorkspace(errand.workspace)
  // It delivers nothing, so a checkout that is on no branch will do.
  const base = await startingPoint(repository).catch(async () => ({
    branch: 'HEAD',
    commit: await requireCommit(repository),
  }))
  const place = { workspace: repository.root, repository: repository.commonDir, base }
  const plan = {
    goal: title,
    prepare: [],
    members: [{ ...asPlanMember(member), tools: READING_TOOLS }],
    tasks: [{ ...blankTask(task, title, 'work'), member: member.name, description }],
  }
  return () => {
    const run = newRun(plan, { id, dsh: 'user', ...place, now: book.moment().now })
    return book.start({ ...run, origin, identities: { [member.name]: member.id } })
  }
}

/** All that the member handed in, once it has. */
export function answerOf({ tasks: [task] }: Run): string | undefined {
  const handIn = task && acceptedHandIn(task)
  const file = handIn?.artifact?.file
  return file && fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : handIn?.submission.summary
}
