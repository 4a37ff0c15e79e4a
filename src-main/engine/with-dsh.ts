import type { DshName } from '#shared/dsh.ts'
import { Refusal } from '#shared/problem.ts'
import type { Engine } from './engine.ts'

/** For work that a person waits for: a DSH that is away, or goes away, is a refusal and not a wait. */
export async function withDshPresent<Result>(
  { dshs, stopping }: Engine,
  dsh: DshName,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  if (dsh === 'demo') await dshs.startDemo()
  await dshs.linkTo(dsh).search()
  const { host } = dshs.linkTo(dsh)
  if (!host) throw new Refusal('failure', await dshs.setup.whyNotConnected())
  try {
    return await work(AbortSignal.any([stopping, host.gone]))
  } catch (error) {
    throw host.gone.aborted ? new Refusal('failure', await dshs.setup.whyNotConnected()) : error
  }
}
