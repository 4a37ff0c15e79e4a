// One try at merging a hand-in, checking the result, and landing it or handing it back.
import { passed, pendingHandIn, required } from '#shared/run/lookup.ts'
import type { Check, HandIn, Objection, Task } from '#shared/run/run.ts'
import type { Branch } from '../../git/branches.ts'
import { commitTree, isAncestor, mergeCommits } from '../../git/commits.ts'
import type { Lane } from '../../lanes/lane.ts'
import type { Ride } from '../merge-train.ts'
import { type Contest, isBeingResolved } from '../rules/conflicts.ts'
import { askPerson, type Decision, whileRunning } from '../rules/decision.ts'
import { acceptHandIn, failCheck, refuseHandIn } from '../rules/hand-ins.ts'
import { hasMail } from '../rules/posts.ts'
import type { AttemptStep } from '../step.ts'
import { failsOnBase } from './baseline.ts'
import { failedChecks } from './checks.ts'
import { commitMessage, type Work } from './commit-work.ts'
import { earlierPasses } from './earlier-passes.ts'
import { advanceRunBranch, branchMoved, runBranch, saveWork } from './run-branch.ts'

type Merged = NonNullable<HandIn['merged']>
type Conflict = Extract<Objection, { kind: 'conflict' }>

interface Listeners {
  onLanded: () => void
  /** It leaves the train unjudged, since another member is resolving a conflict in the same files. */
  onGivingWay: (contest: Contest) => void
}

export function awaitsPerson(task: Task): boolean {
  return task.needsAcceptance && !pendingHandIn(task)?.approved
}

export class Landing {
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
    return this.#step.task.verify.filter((command) => !this.#handIn.waived?.includes(command))
  }

  /** Gives the commit that the branch is left at, or undefined if the branch or the checks changed meanwhile. */
  async tryOnce(ride: Ride, { onLanded, onGivingWay }: Listeners): Promise<string | undefined> {
    const step = this.#step
    step.signal.throwIfAborted()
    step.show({ kind: 'merging' })
    const first = ride.onto === undefined ? await this.#readBranch() : undefined
    const onto = required(ride.onto ?? first?.commit, 'a commit to merge onto')
    if (hasMail(step.run, step.task)) {
      await this.#handBack(
        { onto: this.#work.base, commit: this.#work.commit },
        refuseHandIn(step.attempt, { kind: 'mail' }),
      )
      return onto
    }

    const { commit, conflict } = await this.#merge(onto)
    ride.offer(conflict || awaitsPerson(step.task) ? onto : commit)
    const failure = conflict ? undefined : await this.#check(commit)
    if (failure) ride.offer(onto)

    const wasFailing = failure !== undefined && (await failsOnBase(step, onto, failure, this.#commands))

    if (!first) step.show({ kind: 'queued' })
    await ride.untilFirst()
    const branch = first ?? (await this.#readBranch())
    if (branch.commit !== onto) return undefined
    const contest = conflict && !this.#handIn.byPerson && { onto, paths: conflict.paths }
    if (contest && isBeingResolved(step.run, contest)) {
      onGivingWay(contest)
      return onto
    }
    const outcome = conflict
      ? refuseHandIn(step.attempt, conflict)
      : failure
        ? this.#blame(failure, wasFailing)
        : this.#askToAccept()
    if (!outcome) return this.#land(branch, commit, onLanded)
    if (conflict) await saveWork(step, step.attempt, this.#work.commit)
    await this.#handBack({ onto, commit }, outcome, conflict !== undefined)
    return onto
  }

  async #readBranch(): Promise<Branch> {
    const { head } = this.#step.run
    const branch = await runBranch(this.#step)
    if (branch.commit === head || (await isAncestor(this.#lane, head, branch.commit))) return branch
    throw branchMoved(this.#step.run)
  }

  async #merge(onto: string): Promise<{ commit: string; conflict?: Conflict }> {
    const [step, work, earlier] = [this.#step, this.#work, this.#handIn.merged]
    if (earlier?.onto === onto) return earlier
    let commit = work.commit === work.base ? onto : work.commit
    if (commit !== onto && work.base !== onto) {
      const { tree, conflicts } = await mergeCommits(this.#lane, onto, work.commit)
      commit = await commitTree(
        this.#lane,
        tree,
        [step.task.derived?.merge ?? [], onto].flat(),
        commitMessage(step.run, step.task),
      )
      if (conflicts) return { commit, conflict: { kind: 'conflict', paths: conflicts, tree } }
    }
    step.signal.throwIfAborted()
    step.record({ type: 'hand-in.merged', task: step.task.id, merged: { onto, commit } })
    return { commit }
  }

  #hasPassed(commit: string): boolean {
    const passes = this.#handIn.checks.filter(
      (check) => check.purpose === 'verify' && check.commit === commit && passed(check),
    )
    return this.#commands.every((command) => passes.some((check) => check.command === command))
  }

  /** The first that fails. It is not recorded yet, since the fault may lie with a hand-in ahead. */
  async #check(commit: string): Promise<Check | undefined> {
    const step = this.#step
    if (this.#hasPassed(commit)) return undefined
    const earlier = await earlierPasses(step, this.#lane, commit, this.#commands)
    step.signal.throwIfAborted()
    if (earlier) return void earlier.forEach((check) => this.#record(check))
    // A person may be typing in the lane of a task that they took.
    using spare = step.task.attempt.wasTaken ? await step.leaseLane(commit) : undefined
    const lane = spare?.lane ?? this.#lane
    await lane.moveTo(commit)
    const record = (check: Check): void => (passed(check) ? this.#record(check) : undefined)
    const pristine = this.#work.pristine && lane === this.#lane && step.ownPreparation.length === 0
    const bench = { lane, commit, pristine, record }
    for await (const failure of failedChecks(step, bench, this.#commands)) return failure
    return undefined
  }

  #record(check: Check): void {
    this.#step.record({ type: 'hand-in.checked', task: this.#step.task.id, check })
  }

  #blame(failure: Check, wasFailing: boolean): Decision {
    this.#record(failure)
    return failCheck(this.#step.attempt, failure, this.#step.outputOf(failure.id), wasFailing)
  }

  #askToAccept(): Decision | undefined {
    if (!awaitsPerson(this.#step.task)) return undefined
    return whileRunning(this.#step.attempt, (task, run) => askPerson(run, { kind: 'acceptance', task: task.id }))
  }

  /** Leaves the lane with `commit` as uncommitted work on `onto`. A person's lane is changed only to show a conflict. */
  async #handBack({ onto, commit }: Merged, outcome: Decision, hasMarkers = false): Promise<void> {
    const { wasTaken } = this.#step.task.attempt
    if (wasTaken && hasMarkers) await this.#lane.saveLeftovers()
    if (!wasTaken || hasMarkers) await this.#lane.unpack(commit, this.#step.task.derived?.merge ? commit : onto)
    this.#step.signal.throwIfAborted()
    this.#step.decide(outcome)
  }

  #land(branch: Branch, commit: string, onLanded: () => void): Promise<string | undefined> {
    const step = this.#step
    return step.shop.undisturbed(async () => {
      step.signal.throwIfAborted()
      // A revision sends a member's hand-in back, but not a person's, and it may have added a check.
      if (!this.#hasPassed(commit)) return undefined
      if (commit !== branch.commit && !(await advanceRunBranch(step, branch, commit))) return undefined
      step.decide(acceptHandIn(step.attempt, commit === branch.commit ? undefined : commit))
      onLanded()
      return commit
    })
  }
}
