// Messages to members. They are stored first, and go into the member's next model request.
import type { Contract } from '#shared/plan/plan.ts'
import type { RunFact } from '#shared/run/events.ts'
import { gateOfKind } from '#shared/run/gate.ts'
import { isFinished, pendingHandIn } from '#shared/run/lookup.ts'
import type { Post, Run, Task } from '#shared/run/run.ts'
import { describeRevision } from './briefing.ts'
import { requirePhase, requireTask, wrongAction } from './controls.ts'
import { type Decision, move, whileRunning } from './decision.ts'

export function postsFor(run: Run, task: Task): Post[] {
  return run.posts.filter(
    ({ to }) => to?.task === task.id && (to.attempt === undefined || to.attempt === task.attempt?.id),
  )
}

/** A member's hand-in does not land while it has a person's words or a new contract to read. */
export function hasMail(run: Run, task: Task): boolean {
  return !pendingHandIn(task)?.byPerson && postsFor(run, task).some(({ delivered, from }) => !delivered && !from)
}

export function post(run: Run, task: Task, kind: Post['kind'], text: string): RunFact[] {
  const added: RunFact = { type: 'post.added', post: { kind, text, to: { task: task.id, attempt: task.attempt?.id } } }
  const acceptance = gateOfKind(run, 'acceptance', task.id)
  if (!acceptance) return [added]
  // The hand-in that waits there was made without these words, so it goes back to the member.
  return [
    added,
    { type: 'gate.closed', gate: acceptance.id },
    { type: 'attempt.cued', task: task.id, cue: { kind: 'verdict' } },
    move(task, 'pending'),
  ]
}

/** Changes some terms of a contract, and tells the member if there is one yet. */
export function amend(run: Run, task: Task, terms: Partial<Contract>): RunFact[] {
  const told = task.attempt ? post(run, task, 'revision', describeRevision(task, { ...task, ...terms })) : []
  return [{ type: 'task.amended', task: task.id, terms }, ...told]
}

/** To a member, it is for the task that the member is on now. With no `recipient`, it is for the person. */
export function postFromMember(attempt: string, kind: Post['kind'], text: string, recipient?: Task): Decision {
  return whileRunning(attempt, (task, run) => {
    const from = { member: task.attempt.member, task: task.id }
    // The bridge asks again when an engine dies before it has answered.
    const last = run.posts.findLast((one) => one.from?.task === task.id)
    if (last?.text === text && last.to?.task === recipient?.id && last.to?.attempt === recipient?.attempt?.id) return []
    return [
      {
        type: 'post.added',
        post: { kind, text, from, to: recipient && { task: recipient.id, attempt: recipient.attempt?.id } },
      },
    ]
  })
}

export function sendMessage(id: string, text: string): Decision {
  return (run) => {
    const task = requireTask(run, id)
    requirePhase(run, 'staged', 'active')
    if (isFinished(task)) throw wrongAction(task)
    return post(run, task, 'message', text)
  }
}

export function deliverMail(attempt: string, request: string): Decision {
  return whileRunning(attempt, (task, run) =>
    postsFor(run, task)
      .filter(({ delivered }) => !delivered)
      .map(({ id }) => ({ type: 'post.delivered', post: id, request })),
  )
}

export function describePost({ kind, text, from }: Post): string {
  if (kind === 'revision') return text
  const sender = from
    ? `your teammate ${from.member}, who cannot change your contract`
    : 'the person who runs this plan'
  return `A message from ${sender}:\n${text}`
}
