// The one way that a run changes. The engine and every window fold the same events, so they cannot disagree.
import { produce } from 'immer'
import type { RunEvent } from './events.ts'
import { attemptOf, isFinished, required, taskById } from './lookup.ts'
import type { Attempt, HandIn, Run } from './run.ts'

/** Parts that no event touched keep their identity. */
export function fold(run: Run, events: readonly RunEvent[]): Run {
  return produce(run, (draft) => {
    for (const event of events) apply(draft, event)
    draft.revision += events.length
  })
}

function apply(run: Run, event: RunEvent): void {
  const attempt = (task: string): Attempt => attemptOf(taskById(run, task))
  const handIn = (task: string): HandIn => required(attempt(task).handIns.at(-1), `a hand-in of ${task}`)

  switch (event.type) {
    case 'run.staged':
      break
    case 'run.approved':
      run.phase = 'active'
      run.startedAt = event.at
      run.base.commit = run.head = event.commit
      break
    case 'run.paused':
      run.paused = event.paused
      break
    case 'run.head-moved':
      run.head = event.commit
      break
    case 'run.checked':
      run.finalChecks.push(event.check)
      break
    case 'run.waived':
      run.waivedCommits.push(event.commit)
      break
    case 'run.ready':
      run.finishedAt = event.at
      break
    case 'run.delivering':
      run.delivering = event.delivering
      break
    case 'run.ended':
      run.phase = event.phase
      run.delivering = run.paused = false
      run.finishedAt ??= event.at
      break
    case 'gate.opened':
      run.gates.push({ id: event.gate, subject: event.subject, openedAt: event.at })
      break
    case 'gate.updated':
    case 'gate.closed': {
      const gate = required(
        run.gates.find(({ id }) => id === event.gate),
        `gate ${event.gate}`,
      )
      if (event.type === 'gate.updated') gate.subject = event.subject
      else gate.closed = { at: event.at, answer: event.answer, note: event.note }
      break
    }
    case 'task.added':
      run.tasks.push({ ...event.task })
      delete run.finishedAt
      break
    case 'task.rewired':
      taskById(run, event.task).dependsOn = event.dependsOn
      break
    case 'task.moved': {
      const task = taskById(run, event.task)
      task.state = event.state
      if (task.attempt && isFinished(task)) task.attempt.endedAt = event.at
      break
    }
    case 'attempt.started':
      taskById(run, event.task).attempt = {
        id: event.attempt,
        member: event.member,
        startedAt: event.at,
        preparation: [],
        turn: 1,
        cue: { kind: 'assignment' },
        strikes: noStrikes(),
        meters: {},
        handIns: [],
      }
      break
    case 'attempt.prepared':
      attempt(event.task).preparation.push(event.check)
      break
    case 'attempt.seated':
      attempt(event.task).seat = event.seat
      break
    case 'attempt.cued': {
      const cued = attempt(event.task)
      cued.turn += 1
      cued.cue = event.cue
      if (event.cue.kind === 'reminder') cued.strikes.silences += 1
      if (event.cue.kind === 'backoff') cued.strikes.outages += 1
      if (event.cue.kind === 'retry') cued.strikes = noStrikes()
      break
    }
    case 'attempt.metered':
      attempt(event.task).meters[event.meter] = event.usage
      attempt(event.task).strikes.outages = 0
      break
    case 'attempt.shelved':
      attempt(event.task).shelved = event.shelved
      break
    case 'hand-in.malformed':
      attempt(event.task).strikes.malformed += 1
      break
    case 'hand-in.received':
      attempt(event.task).handIns.push({ id: event.handIn, at: event.at, submission: event.submission, checks: [] })
      break
    case 'hand-in.committed':
      handIn(event.task).work = event.work
      break
    case 'hand-in.merged':
      handIn(event.task).merged = event.merged
      break
    case 'hand-in.checked':
      handIn(event.task).checks.push(event.check)
      break
    case 'hand-in.settled':
      Object.assign(handIn(event.task), { result: event.result, objection: event.objection, settledAt: event.at })
      if (event.objection && event.objection.kind !== 'conflict') attempt(event.task).strikes.refusals += 1
      break
    default:
      event satisfies never
  }
}

function noStrikes(): Attempt['strikes'] {
  return { refusals: 0, malformed: 0, silences: 0, outages: 0 }
}
