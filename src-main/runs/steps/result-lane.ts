// A lane of the run's own, in which a person can try its result before delivering it.
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { describeFailure } from '#shared/run/gate.ts'
import { resultLaneName } from '../rules/holdings.ts'
import type { Step } from '../step.ts'
import { prepareLane } from './checks.ts'

const OUTPUT_SHOWN = 1000

export async function readyResultLane(step: Step): Promise<string> {
  const { run } = step
  const commit = run.head
  using lease = await step.shop.lanes.leaseNamed(await step.repository(), commit, resultLaneName(run))
  const { lane } = lease
  if (lane.base !== commit) {
    await lane.saveLeftovers()
    await lane.moveTo(commit)
  }
  // Preparing undoes changes to tracked files.
  if (!(await lane.isPreparedFor(run.prepare, commit))) await lane.saveLeftovers()
  const failure = await prepareLane(step, { lane, commit, pristine: false, record: () => {} })
  if (!failure) return lane.root
  throw new Refusal(
    'failure',
    message('problem.unprepared', {
      failure: describeFailure(failure),
      output: step.outputOf(failure.id).slice(-OUTPUT_SHOWN),
    }),
  )
}
