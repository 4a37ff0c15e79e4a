// One turn of a member: opens its session, says what it must be told, and waits for it to stop.
import { setTimeout as sleep } from 'node:timers/promises'
import { landedCommit, pendingHandIn, required, taskById } from '#shared/run/lookup.ts'
import { patchOf } from '../../git/commits.ts'
import { memberSpec } from '../members/spec.ts'
import { asPlainBody, briefing } from '../rules/briefing.ts'
import { describePost, postsFor } from '../rules/posts.ts'
import { describeCue } from '../rules/replies.ts'
import { backoffLeft, endTurn } from '../rules/turns.ts'
import { assertAlive, type AttemptStep } from '../step.ts'
import { followRoute, unopenedSessions } from './seat.ts'
import { copyArtifacts, surveyForPlanning } from './survey.ts'

export async function takeTurn(step: AttemptStep): Promise<void> {
  const { turn, cue, seat } = step.task.attempt
  if (cue.kind === 'backoff') await sleep(backoffLeft(cue, Date.now()), undefined, { signal: step.signal })
  // While a hand-in is judged, the lane is not the member's.
  await step.shop.book.until(step.run.id, () => !pendingHandIn(step.task), step.signal)
  if (!step.isRunning) return
  await step.lane()

  await step.withDsh(async (host) => {
    const { session } = required(seat, 'a seat')
    const isNew = unopenedSessions.has(session)
    if (turn > 1) await followRoute(step)
    const attach = (): Promise<number> => host.bridge.attach(memberSpec(step), isNew)
    // A new session has had no turn, so it and its first turn are asked for at once.
    const lastTurn = isNew ? 0 : await attach()
    const text = lastTurn === turn ? '' : await promptFor(step, { isNew, isBriefed: lastTurn > 0 })
    step.signal.throwIfAborted()
    unopenedSessions.delete(session)
    const [, end] = await Promise.all([isNew && attach(), host.bridge.runTurn(step.attempt, turn, text)])
    if (end.kind !== 'stopped' && step.isRunning && !step.signal.aborted) await assertAlive(host)
    step.decide(endTurn(step.attempt, turn, end))
  })
}

/** A session that DSH has lost from memory is briefed again, since its log may have been cut short or deleted. */
async function promptFor(
  step: AttemptStep,
  { isNew, isBriefed }: { isNew: boolean; isBriefed: boolean },
): Promise<string> {
  const { run, task, outputOf } = step
  const cue =
    isNew && task.attempt.cue.kind === 'assignment' ? '' : asPlainBody(describeCue(task.attempt, !isBriefed, outputOf))
  if (isBriefed) return cue
  const repository = await step.repository()
  const commits = task.reviews.flatMap((id) => landedCommit(taskById(run, id)) ?? [])
  const mailRead = postsFor(run, task).flatMap((post) =>
    post.delivered && post.kind === 'message' ? describePost(post) : [],
  )
  const patches = await Promise.all(commits.map((commit) => patchOf(repository, commit)))
  const [artifacts, planning] = await Promise.all([copyArtifacts(step), surveyForPlanning(step)])
  const advice = step.shop.advisers.flatMap((adviser) => adviser.sections?.(run, task) ?? [])
  const evidence = { patch: patches.join('\n'), mailRead, artifacts, planning, advice, outputOf }
  return [briefing(run, task, evidence), cue].filter(Boolean).join('\n\n')
}
