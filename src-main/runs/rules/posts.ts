// Messages to members. They are stored first, and go into the member's next model request.
import type { RunFact } from '#shared/run/events.ts'
import { openGates } from '#shared/run/gate.ts'
import { isFinished } from '#shared/run/lookup.ts'
import type { Post, Run, Task } from '#shared/run/run.ts'
import { requirePhase, requireTask, wrongAction } from './controls.ts'
import { type Decision, move, whileRunning } from './decision.ts'

export function postsFor(run: Run, task: Task): Post[] {
  return run.posts.filter(
    ({ to }) => to.task === task.id && (to.attempt === undefined || to.attempt === task.attempt?.id),
  )
}

/** A hand-in does not land while its member has something to read. */
export function hasMail(run: Run, task: Task): boolean {
  return postsFor(run, task).some((post) => !post.delivered)
}

/** `nth`: how many other posts the same decision has made. */
export function post(run: Run, task: Task, kind: Post['kind'], text: string, nth = 0): RunFact[] {
  const id = `${run.id}-p${run.posts.length + nth + 1}`
  const added: RunFact = {
    type: 'post.added',
    post: { id, kind, text, to: { task: task.id, attempt: task.attempt?.id } },
  }
  const acceptance = openGates(run).find(({ subject }) => subject.kind === 'acceptance' && subject.task === task.id)
  if (!acceptance) return [added]
  // The hand-in that waits there was made without these words, so it goes back to the member.
  return [
    added,
    { type: 'gate.closed', gate: acceptance.id },
    { type: 'attempt.cued', task: task.id, cue: { kind: 'verdict' } },
    move(task, 'pending'),
  ]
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

export function describePost({ kind, text }: Post): string {
  return kind === 'message' ? `A message from the person who runs this plan:\n${text}` : text
}
