// Judges a hand-in: audit, commit, merge onto the run's head, check that very commit, and only then move the branch.
import type { LimitFunction } from 'p-limit'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { passed, pendingHandIn, required } from '#shared/run/lookup.ts'
import type { Check, HandIn, Objection } from '#shared/run/run.ts'
import type { Branch } from '../../git/branches.ts'
import { commitTree, isAncestor, mergeCommits } from '../../git/commits.ts'
import { uncommit } from '../../git/worktree.ts'
import type { Lane } from '../../lanes/lane.ts'
import { askPerson, type Decision, whileRunning } from '../rules/decision.ts'
import { acceptHandIn, failCheck, findsFault, refuseHandIn } from '../rules/hand-ins.ts'
import { hasMail } from '../rules/posts.ts'
import type { AttemptStep } from '../step.ts'
import { type Bench, failedChecks } from './checks.ts'
import { commitMessage, commitWork } from './commit-work.ts'
import { advanceRunBranch, runBranch, saveWork } from './run-branch.ts'

type Work = NonNullable<HandIn['work']>
type Merged = NonNullable<HandIn['merged']>

/** `inLine` lets one hand-in of the run merge and land at a time. */
export async function landHandIn(step: AttemptStep, inLine: LimitFunction): Promise<void> {
  const { run, task } = step
  const handIn = required(pendingHandIn(task), 'a hand-in')
  step.show({ kind: 'merging' })
  const lane = await step.lane()
  if (handIn.byPerson) await step.stopMember()
  if (!handIn.work && hasMail(run, task)) return step.decide(refuseHandIn(step.attempt, { kind: 'mail' }))

  const committed = handIn.work ? { work: handIn.work } : await commitWork(run, task, lane)
  if ('faults' in committed) return step.decide(refuseHandIn(step.attempt, { kind: 'paths', faults: committed.faults }))
  if (!handIn.work) step.record({ type: 'hand-in.committed', task: task.id, work: committed.work })
  await new Landing(step, lane, committed.work).judge(inLine)
}

class Landing {
  readonly #step: AttemptStep
  readonly #lane: Lane
  readonly #work: Work

  constructor(step: AttemptStep, lane: Lane, work: Work) {
    this.#step = step
    this.#lane = lane
    this.#work = work
  }

  get #handIn(): HandIn {
    return required(this.#step.task.attempt.handIns.at(-1), 'a hand-in')
  }

  get #commands(): string[] {
    return this.#step.task.verify
  }

  get #awaitsPerson(): boolean {
    return this.#step.task.needsAcceptance && !this.#handIn.approved
  }

  async judge(inLine: LimitFunction): Promise<void> {
    const step = this.#step
    const { base, commit } = this.#work
    const isFinal = !hasMail(step.run, step.task)
    if (isFinal && findsFault(this.#handIn.submission)) {
      // It is heard whether or not the checks pass, so nothing that it wrote can land. The repair may want to see it.
      if (commit !== base) await saveWork(step, step.attempt, commit)
      return step.decide(acceptHandIn(step.attempt))
    }
    if (isFinal && commit === base && this.#commands.length === 0 && !this.#awaitsPerson)
      return step.decide(acceptHandIn(step.attempt))
    if (inLine.activeCount > 0) step.show({ kind: 'queued' })
    await inLine(async () => {
      while (!(await this.#tryOnce()));
    })
  }

  /** False when the branch or the checks changed meanwhile, so it must all be done again. */
  async #tryOnce(): Promise<boolean> {
    const step = this.#step
    step.signal.throwIfAborted()
    step.show({ kind: 'merging' })
    const branch = await this.#readBranch()
    const onto = branch.commit
    const refuse = (objection: Objection): Decision => refuseHandIn(step.attempt, objection)

    // The engine may have died between moving the branch and recording that it had.
    const earlier = this.#handIn.merged
    if (earlier && earlier.commit !== earlier.onto && (await isAncestor(this.#lane, earlier.commit, onto)))
      return this.#land(branch, onto)
    if (hasMail(step.run, step.task))
      return this.#handBack({ onto: this.#work.base, commit: this.#work.commit }, refuse({ kind: 'mail' }))

    const { commit, conflict } = earlier?.onto === onto ? { ...earlier, conflict: undefined } : await this.#merge(onto)
    const merged = { onto, commit }
    if (conflict) return this.#handBack(merged, refuse(conflict))
    if (earlier?.onto !== onto) step.record({ type: 'hand-in.merged', task: step.task.id, merged })

    const failure = await this.#check(commit)
    if (failure) return this.#handBack(merged, failCheck(step.attempt, failure, step.outputOf(failure.id)))
    if (!this.#awaitsPerson) return this.#land(branch, commit)
    return this.#handBack(
      merged,
      whileRunning(step.attempt, (task, run) => askPerson(run, { kind: 'acceptance', task: task.id })),
    )
  }

  async #readBranch(): Promise<Branch> {
    const branch = await runBranch(this.#step)
    const { head } = this.#step.run
    if (branch.commit === head || (await isAncestor(this.#lane, head, branch.commit))) return branch
    throw new Refusal('failure', message('repository.branchMoved', { branch: branch.name, commit: head }))
  }

  async #merge(onto: string): Promise<{ commit: string; conflict?: Objection }> {
    const work = this.#work
    if (work.commit === work.base) return { commit: onto }
    if (work.base === onto) return { commit: work.commit }
    const { tree, conflicts } = await mergeCommits(this.#lane, onto, work.commit)
    const commit = await commitTree(this.#lane, tree, [onto], commitMessage(this.#step.run, this.#step.task))
    return { commit, conflict: conflicts && { kind: 'conflict', paths: conflicts, tree } }
  }

  #hasPassed(commit: string): boolean {
    const passes = this.#handIn.checks.filter(
      (check) => check.purpose === 'verify' && check.commit === commit && passed(check),
    )
    return this.#commands.every((command) => passes.some((check) => check.command === command))
  }

  /** The first that fails. */
  async #check(commit: string): Promise<Check | undefined> {
    const step = this.#step
    if (this.#hasPassed(commit)) return undefined
    await this.#lane.moveTo(commit)
    const record: Bench['record'] = (check) => step.record({ type: 'hand-in.checked', task: step.task.id, check })
    const bench = { lane: this.#lane, commit, pristine: this.#work.pristine, record }
    for await (const failure of failedChecks(step, bench, this.#commands)) return failure
    return undefined
  }

  /** Leaves the lane with `commit` as uncommitted work on `onto`, and nothing that a check made. */
  async #handBack({ onto, commit }: Merged, outcome: Decision): Promise<true> {
    await saveWork(this.#step, this.#step.attempt, this.#work.commit)
    await this.#lane.moveTo(commit)
    await uncommit(this.#lane, onto)
    this.#step.signal.throwIfAborted()
    this.#step.decide(outcome)
    return true
  }

  #land(branch: Branch, commit: string): Promise<boolean> {
    const step = this.#step
    return step.shop.undisturbed(async () => {
      step.signal.throwIfAborted()
      if (commit !== branch.commit) {
        // A revision sends a member's hand-in back, but not a person's, and it may have added a check.
        if (!this.#hasPassed(commit) || !(await advanceRunBranch(step, branch, commit))) return false
      }
      step.decide(acceptHandIn(step.attempt, commit))
      return true
    })
  }
}
