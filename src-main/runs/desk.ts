// What people ask of runs that needs a look at their repository first: staging a plan, and answering a gate.
import { isUtf8 } from 'node:buffer'
import { randomBytes } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import type { DshName } from '#shared/dsh.ts'
import { message } from '#shared/i18n/message.ts'
import { planTooLarge } from '#shared/plan/fault.ts'
import { type Plan, PLAN_LIMITS } from '#shared/plan/plan.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import type { Charter } from '#shared/run/charter.ts'
import { type Gate, openGates, taskOfGate } from '#shared/run/gate.ts'
import type { Run } from '#shared/run/run.ts'
import type { Setup } from '#shared/setup.ts'
import { ensureBranch, readBranch } from '../git/branches.ts'
import { modifiedFiles, openRepository, type Repository, startingPoint } from '../git/repository.ts'
import { requireSupported } from '../setup/unsupported.ts'
import { answerGate, interpret, type Reply } from './rules/answers.ts'
import { captainsTask } from './rules/captain.ts'
import { runIdIn } from './rules/decision.ts'
import { BRANCH_FOLDER, newRun } from './rules/staging.ts'
import type { RunBook } from './run-book.ts'

export async function readPlanFile(path: string): Promise<string> {
  // One byte more than the limit shows that a file is too large, without reading it all.
  const bytes = await buffer(createReadStream(path, { end: PLAN_LIMITS.fileBytes })).catch(
    (error: NodeJS.ErrnoException) => {
      const isMissing = error.code === 'ENOENT' || error.code === 'EISDIR'
      throw new Refusal(
        'input',
        isMissing ? message('plan.noFile', { path }) : message('plan.unreadable', { path, detail: errorText(error) }),
      )
    },
  )
  if (bytes.length > PLAN_LIMITS.fileBytes) throw planTooLarge()
  if (!isUtf8(bytes)) throw new Refusal('input', message('plan.notUtf8', { path }))
  return new TextDecoder().decode(bytes)
}

/** Checks the repository, and gives the function that stages the run. A plan with no tasks is left to the captain. */
export async function readyToStage(
  book: RunBook,
  plan: Plan,
  repository: Repository,
  dsh: DshName,
  setup?: Setup,
): Promise<(charter?: Charter, ties?: Pick<Run, 'origin' | 'identities'>) => Run> {
  const [base, modified, clash] = await Promise.all([
    startingPoint(repository),
    modifiedFiles(repository),
    readBranch(repository, BRANCH_FOLDER),
  ])
  await requireSupported(repository, base.commit)
  const place = { workspace: repository.root, repository: repository.commonDir, isFolderTaken: clash !== undefined }
  const id = randomBytes(4).toString('hex')
  return (charter, ties) => {
    const moment = book.moment()
    const run = { ...newRun(plan, { id, dsh, ...place, base, setup, charter, now: moment.now }), ...ties }
    return book.stage(run.tasks.length > 0 ? run : { ...run, tasks: [captainsTask(run, moment)] }, modified)
  }
}

export async function answer(book: RunBook, reply: Reply): Promise<Run> {
  const id = runIdIn(reply.gate)
  const { gate, answer: meant } = interpret(book.find(id), reply)
  const startsRun = meant === 'approve' && !gate.closed && taskOfGate(gate) === undefined
  const startAt = startsRun ? await createBranch(book, book.get(id), gate) : undefined
  return book.decide(id, answerGate({ ...reply, startAt }))
}

/** The run starts from where the user's branch is now, which may be further on than when it was staged. */
async function createBranch(book: RunBook, run: Run, { id, subject }: Gate): Promise<string> {
  const repository = await openRepository(run.workspace)
  const [base, modified] = await Promise.all([readBranch(repository, run.base.branch), modifiedFiles(repository)])
  if (!base) throw new Refusal('input', message('repository.baseGone', { base: run.base.branch }))
  if (subject.kind === 'plan' && subject.modified.length === 0 && modified.length > 0) {
    // The person has not been told of these, so their approval cannot cover them.
    const update = { type: 'gate.updated', gate: id, subject: { kind: 'plan', modified } } as const
    book.decide(run.id, (now) => (openGates(now).some((gate) => gate.id === id) ? [update] : []))
    throw new Refusal('needs-person', message('gate.planModified', { paths: modified }))
  }
  return (await ensureBranch(repository, run.branch, base.commit)).commit
}
