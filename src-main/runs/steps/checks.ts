// Running the plan's commands in a lane, inside DSH's sandbox.
import { randomUUID } from 'node:crypto'
import { addAbortListener } from 'node:events'
import { stripVTControlCharacters } from 'node:util'
import { passed } from '#shared/run/lookup.ts'
import type { Check } from '#shared/run/run.ts'
import { checkOut } from '../../git/worktree.ts'
import { copyIgnored } from '../../lanes/copies.ts'
import { laneEnvironment } from '../../lanes/environment.ts'
import type { Lane } from '../../lanes/lane.ts'
import { withoutShell } from '../advisers.ts'
import { assertAlive, type Step } from '../step.ts'

const LIVE_OUTPUT_LENGTH = 4000
const OWN_PREPARATION_MINUTES = 10

/** `own`: a member's own prepare command. */
type Kind = Check['purpose'] | 'own'

/** By command id, who wants its output as it comes. */
export const outputListeners = new Map<string, (text: string) => void>()

/** A lane that stands at `commit`, and where its checks are recorded. */
export interface Bench {
  lane: Lane
  commit: string
  pristine: boolean
  record: (check: Check) => void
  /** A failure decides nothing, so it is not worth holding up every other command for a second try. */
  isTrial?: boolean
}

/** Runs the plan's `prepare` commands unless their effect is still there. Gives the one that failed. */
export async function prepareLane(step: Step, bench: Bench): Promise<Check | undefined> {
  const { lane, commit } = bench
  const { setup } = step.run
  const [shared, own] = [step.run.prepare, step.ownPreparation]
  const prepare = [...shared, ...own]
  const lacksOnlyOwn = own.length > 0 && (await lane.isPreparedFor(shared, commit))
  const isPrepared = await lane.isPreparedFor(prepare, commit)
  // What another plan's commands installed could make this plan's checks pass.
  if (!lacksOnlyOwn && lane.isPreparedOtherwise(prepare)) await lane.wipeTo(commit)
  if (setup.copy.length > 0) await copyIgnored((await step.repository()).root, lane.root, setup.copy)
  if (isPrepared) return undefined
  const litter = await lane.beginPreparing()
  for (const [index, command] of [...prepare.entries()].slice(lacksOnlyOwn ? shared.length : 0)) {
    const check = await runFairly(step, bench, index < shared.length ? 'prepare' : 'own', command)
    if (!passed(check)) return check
  }
  if (prepare.length > 0) await lane.notePrepared(prepare, commit, litter)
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
    const check = await runFairly(step, bench, 'verify', command)
    if (!passed(check)) yield check
  }
}

/** One that fails beside others may have lost a port, a lock or the processor to them, so it gets one more try alone. */
async function runFairly(step: Step, bench: Bench, kind: Kind, command: string): Promise<Check> {
  const { checkSlots } = step.shop
  const run = (): Promise<Check> => runCheck(step, bench, kind, command)
  const { result, hadCompany } = await checkSlots.run(step.run.setup.exclusive.includes(command), run)
  const needsAnother = hadCompany && !passed(result) && !bench.isTrial
  if (needsAnother) await checkOut(bench.lane, bench.commit)
  const check = needsAnother ? { ...(await checkSlots.run(true, run)).result, triedAlone: true } : result
  bench.record(check)
  return check
}

function runCheck(step: Step, { lane, commit, pristine }: Bench, kind: Kind, command: string): Promise<Check> {
  const { settings, book } = step.shop
  const id = randomUUID()
  const purpose = kind === 'own' ? 'prepare' : kind
  return step.withDsh(async (host) => {
    const request = {
      command: kind === 'own' ? withoutShell(command) : command,
      cwd: lane.root,
      env: laneEnvironment(lane.root, step.run.workspace),
      timeoutMs: (kind === 'own' ? OWN_PREPARATION_MINUTES : settings().checkMinutes) * 60_000,
    }
    let live = ''
    step.show({ kind: purpose, command, commit })
    outputListeners.set(id, (text) => {
      live = (live + text).slice(-LIVE_OUTPUT_LENGTH)
      step.show({ kind: purpose, command, commit, output: stripVTControlCharacters(live) })
    })
    using _stop = addAbortListener(step.signal, () => void host.bridge.stopCommand(id).catch(() => {}))
    const startedAt = Date.now()
    const { output, exitCode, timedOut } = await host.bridge
      .runCommand(id, request)
      .finally(() => outputListeners.delete(id))
    const ms = Date.now() - startedAt
    step.signal.throwIfAborted()
    if (exitCode === null && !timedOut) await assertAlive(host)
    book.keepOutput(id, stripVTControlCharacters(output))
    // A command that traps the signal may exit with 0, which must not read as a pass.
    return { id, purpose, command, commit, pristine, startedAt, ms, timedOut, exitCode: timedOut ? null : exitCode }
  })
}
