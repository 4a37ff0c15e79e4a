// Gives an attempt a prepared lane at the run's head, a session id and a route.
import type { Catalogue } from '#shared/dsh.ts'
import { chooseRoute, type RouteChoice, settingsOn } from '#shared/models/choose.ts'
import { memberByName, taskById } from '#shared/run/lookup.ts'
import type { Attempt } from '#shared/run/run.ts'
import { commitTree, mergeCommits } from '../../git/commits.ts'
import { type Lane, setAside } from '../../lanes/lane.ts'
import { hostToolsFor } from '../members/spec.ts'
import { askPerson, whileRunning } from '../rules/decision.ts'
import { seatToReturnTo } from '../rules/holdings.ts'
import type { Reserve } from '../reserve.ts'
import type { AttemptStep } from '../step.ts'
import { type Bench, prepareLane } from './checks.ts'

/** Sessions that were named in this process and never opened, so DSH need not search its logs for them. */
export const unopenedSessions = new Set<string>()

export async function seatAttempt(step: AttemptStep, reserve: Reserve): Promise<void> {
  const catalogue = catalogueOf(step)
  // It is awaited only once the lane is ready, and not at all if that fails.
  catalogue.catch(() => {})
  const { run, task } = step
  const member = memberByName(run, task.attempt.member)
  const wanted = seatToReturnTo(run, member.name, step.shop.book.unsettled())
  const spare = wanted ? undefined : await reserve.takeLane(step)
  using lease = spare ?? (await step.leaseLane(run.head, wanted?.lane))
  const { lane } = lease
  // Other work may have landed during the wait for a lane.
  const { head } = step.run
  const kept = lane.root === wanted?.lane ? wanted : undefined
  // The pool would offer a lane that cannot be cleaned again and again.
  await lane.startAt(head, spare?.commit).catch((error: unknown) => {
    setAside(lane.root)
    throw error
  })

  const record: Bench['record'] = (check) => step.record({ type: 'attempt.prepared', task: task.id, check })
  spare?.checks.forEach(record)
  // With no shell, nothing installed is of use. The captain has none, and may be at work before any command is approved.
  const failure =
    hostToolsFor(run, task).includes('bash') &&
    (await prepareLane(step, { lane, commit: head, pristine: false, record }))
  if (failure) {
    return step.decide(
      whileRunning(step.attempt, (_, now) => askPerson(now, { kind: 'prepare', task: task.id, check: failure })),
    )
  }

  const conflict = task.derived?.merge ? await beginMerge(lane, task.derived.merge, head) : undefined
  const choice = routeOf(step, await catalogue)
  const session = kept?.session ?? reserve.takeSession(lane.root)
  if (!kept) unopenedSessions.add(session)
  step.record({
    type: 'attempt.seated',
    task: task.id,
    conflict,
    seat: { lane: lane.root, home: step.shop.linkTo(run.dsh).home, session, ...choice },
  })
}

async function beginMerge(lane: Lane, theirs: string, ours: string): Promise<Attempt['conflict']> {
  const { tree, conflicts = [] } = await mergeCommits(lane, theirs, ours)
  await lane.moveTo(await commitTree(lane, tree, [theirs, ours], 'Merge, with its conflicts still in it'))
  return { kind: 'conflict', paths: conflicts, tree }
}

/** Since its last turn, the member may have fallen back, or a person may have given it another model. */
export async function followRoute(step: AttemptStep): Promise<void> {
  const choice = routeOf(step, await catalogueOf(step))
  const { id, attempt } = step.task
  if (attempt.seat && JSON.stringify(attempt.seat.route) !== JSON.stringify(choice.route)) {
    step.record({ type: 'attempt.seated', task: id, seat: { ...attempt.seat, ...choice } })
  }
}

/** The user may have changed DSH's default model since it connected. */
function catalogueOf(step: AttemptStep): Promise<Catalogue> {
  return step.withDsh((host) => host.bridge.catalogue())
}

function routeOf(step: AttemptStep, catalogue: Catalogue): RouteChoice {
  const { run, task } = step
  const member = memberByName(run, task.attempt.member)
  const authors = task.reviews.flatMap((id) => taskById(run, id).attempt?.seat?.route ?? [])
  const settings = settingsOn(run.dsh, step.shop.settings())
  return chooseRoute({ member, task, settings, catalogue, usesFallback: task.attempt.usesFallback, authors })
}
