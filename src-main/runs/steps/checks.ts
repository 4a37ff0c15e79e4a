// Running the plan's commands in a lane, inside DSH's sandbox.
import { randomUUID } from 'node:crypto'
import { addAbortListener } from 'node:events'
import { stripVTControlCharacters } from 'node:util'
import { passed } from '#shared/run/lookup.ts'
import type { Check } from '#shared/run/run.ts'
import { checkOut } from '../../git/worktree.ts'
import { laneEnvironment } from '../../lanes/environment.ts'
import type { Lane } from '../../lanes/lane.ts'
import { assertAlive, type Step } from '../step.ts'

/** A lane that stands at `commit`, and where its checks are recorded. */
export interface Bench {
  lane: Lane
  commit: string
  pristine: boolean
  record: (check: Check) => void
}

/** Runs the plan's `prepare` commands unless their effect is still there. Gives the one that failed. */
export async function prepareLane(step: Step, bench: Bench): Promise<Check | undefined> {
  const { lane, commit } = bench
  const { prepare } = step.run
  if (await lane.isPreparedFor(prepare, commit)) return undefined
  // What another plan's commands installed could make this plan's checks pass.
  if (lane.isPreparedOtherwise(prepare)) await lane.wipeTo(commit)
  lane.forgetPreparation()
  for (const command of prepare) {
    const check = await runCheck(step, bench, 'prepare', command)
    if (!passed(check)) return check
  }
  if (prepare.length > 0) await lane.notePrepared(prepare, commit)
  return undefined
}

/** Prepares the lane, then runs the commands in order, yielding each that fails. */
export async function* failedChecks(
  step: Step,
  bench: Bench,
  commands: readonly string[],
): AsyncGenerator<Check, void, void> {
  const unprepared = await prepareLane(step, bench)
  if (unprepared) return yield unprepared
  for (const [index, command] of commands.entries()) {
    // A command may use what an earlier one built, but always sees the commit's own files as they were committed.
    if (index > 0) await checkOut(bench.lane, bench.commit)
    const check = await runCheck(step, bench, 'verify', command)
    if (!passed(check)) yield check
  }
}

async function runCheck(step: Step, bench: Bench, purpose: Check['purpose'], command: string): Promise<Check> {
  const { lane, commit, pristine } = bench
  const { checkSlots, settings, book } = step.shop
  const id = randomUUID()
  const request = { command, cwd: lane.root, env: laneEnvironment(), timeoutMs: settings().checkMinutes * 60_000 }
  const { output, ...result } = await checkSlots(() =>
    step.withDsh(async (host) => {
      step.show({ kind: purpose, command, commit })
      using _stop = addAbortListener(step.signal, () => void host.bridge.stopCommand(id).catch(() => {}))
      const startedAt = Date.now()
      const ended = await host.bridge.runCommand(id, request)
      const ms = Date.now() - startedAt
      step.signal.throwIfAborted()
      if (ended.exitCode === null && !ended.timedOut) await assertAlive(host)
      return { ...ended, startedAt, ms }
    }),
  )
  // A command that traps the signal may exit with 0, which must not read as a pass.
  const check: Check = {
    id,
    purpose,
    command,
    commit,
    pristine,
    ...result,
    exitCode: result.timedOut ? null : result.exitCode,
  }
  book.keepOutput(id, stripVTControlCharacters(output))
  bench.record(check)
  return check
}
