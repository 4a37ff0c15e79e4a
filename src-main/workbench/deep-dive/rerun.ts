// Runs a check again. The run never hears of it, so what it has proved stays as it is.
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { attemptsOf } from '#shared/run/lookup.ts'
import type { Check, Run } from '#shared/run/run.ts'
import type { Engine } from '../../engine/engine.ts'
import { withDshPresent } from '../../engine/with-dsh.ts'
import { runGit } from '../../git/run-git.ts'
import { Step } from '../../runs/step.ts'
import { failedChecks } from '../../runs/steps/checks.ts'

class UnseenStep extends Step {
  /** What the run shows as its activity is its own work. */
  override show(): void {}
}

/** The check, after those that ran before it on the same commit, since it may need what they built. */
function leadingUpTo(run: Run, id: string): Check[] {
  const handIns = run.tasks.flatMap(attemptsOf).flatMap((attempt) => attempt.handIns)
  for (const checks of [run.finalChecks, run.baselines, ...handIns.map((handIn) => handIn.checks)]) {
    const own = checks.filter(({ purpose }) => purpose === 'verify')
    const index = own.findIndex((check) => check.id === id)
    if (index < 0) continue
    const earlier = own.slice(0, index + 1).filter(({ commit }) => commit === own[index]?.commit)
    return earlier.slice(0, earlier.findIndex(({ command }) => command === own[index]?.command) + 1)
  }
  return []
}

export async function rerunCheck(engine: Engine, id: string, check: string): Promise<Check[]> {
  const { shop } = engine
  const run = shop.book.get(id)
  const sequence = leadingUpTo(run, check)
  const commit = sequence[0]?.commit
  if (commit === undefined) throw new Refusal('input', message('problem.noCheck', { check }))
  const repository = await shop.repositoryOf(run)
  const lookUp = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${commit}^{commit}`]
  if ((await runGit(repository, lookUp, { answers: [1] })).code !== 0)
    throw new Refusal('input', message('deepDive.verification.commitGone', { commit, path: repository.root }))

  return withDshPresent(engine, run.dsh, async (signal) => {
    using lease = await shop.lanes.lease(repository, commit)
    await lease.lane.wipeTo(commit)
    const results: Check[] = []
    const bench = { lane: lease.lane, commit, pristine: true, record: (result: Check) => void results.push(result) }
    const commands = [...new Set(sequence.map(({ command }) => command))]
    await Array.fromAsync(failedChecks(new UnseenStep(shop, id, signal), bench, commands))
    return results
  })
}
