// The one way that a run changes. The engine and every window fold the same events, so they cannot disagree.
import { current, produce } from 'immer'
import { contractOf } from '../plan/plan.ts'
import type { PlanRevision, RunEvent } from './events.ts'
import type { Gate } from './gate.ts'
import { attemptOf, attemptsOf, isFinished, isStrike, newTask, required } from './lookup.ts'
import { changedTerms } from './contract-change.ts'
import type { Attempt, HandIn, Run, Task } from './run.ts'

/** Parts that no event touched keep their identity. */
export function fold(run: Run, events: readonly RunEvent[]): Run {
  // Searching the draft itself would make a proxy for every task on the way.
  let ids = run.tasks.map(({ id }) => id)
  return produce(run, (draft) => {
    for (const event of events) {
      apply(draft, event, (id) => required(draft.tasks[ids.indexOf(id)], `task ${id}`))
      if (event.type === 'task.added') ids = [...ids, event.task.id]
      if (event.type === 'plan.revised') ids = event.revision.order
    }
    draft.revision += events.length
  })
}

/** The run as it was after its first `count` events. */
export function replay(events: readonly RunEvent[], count = events.length): Run {
  const [first] = events
  return fold(required(first?.type === 'run.staged' ? first.run : undefined, 'a staged run'), events.slice(0, count))
}

function apply(run: Run, event: RunEvent, taskWith: (id: string) => Task): void {
  const attempt = (task: string): Attempt => attemptOf(taskWith(task))
  const anyAttempt = (of: { task: string; attempt: string }): Attempt => byId(attemptsOf(taskWith(of.task)), of.attempt)
  const handIn = (task: string): HandIn => required(attempt(task).handIns.at(-1), `a hand-in of ${task}`)
  const gate = (id: string): Gate => byId(run.gates, id)

  switch (event.type) {
    case 'run.staged':
      break
    case 'run.approved':
      run.phase = 'active'
      run.startedAt = event.at
      run.base.commit = run.upstream = run.head = event.commit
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
      gate(event.gate).subject = event.subject
      break
    case 'gate.closed':
      gate(event.gate).closed = { at: event.at, answer: event.answer, note: event.note }
      break
    case 'gate.used':
      gate(event.gate).usedBy = event.request
      break
    case 'run.archived':
      run.archived = event.archived
      break
    case 'run.caught-up':
      run.upstream = event.commit
      break
    case 'plan.revised':
      revise(run, event.revision, event.at)
      break
    case 'post.added':
      run.posts.push({ ...event.post, at: event.at })
      break
    case 'post.delivered':
      byId(run.posts, event.post).delivered = { at: event.at, request: event.request }
      break
    case 'task.added':
      run.tasks.push(structuredClone(event.task))
      run.planRevision += 1
      delete run.finishedAt
      break
    case 'task.rewired':
      taskWith(event.task).dependsOn = event.dependsOn
      run.planRevision += 1
      break
    case 'task.moved': {
      const task = taskWith(event.task)
      task.state = event.state
      if (task.attempt && isFinished(task)) task.attempt.endedAt = event.at
      if (event.state === 'pending') delete run.finishedAt
      break
    }
    case 'attempt.started':
      taskWith(event.task).attempt = {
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
    case 'attempt.stopped':
      attempt(event.task).turn += 1
      attempt(event.task).cue = { kind: 'interrupted' }
      break
    case 'attempt.retired': {
      const task = taskWith(event.task)
      attempt(event.task).endedAt ??= event.at
      task.earlier.push(attempt(event.task))
      delete task.attempt
      break
    }
    case 'attempt.metered':
      anyAttempt(event).meters[event.meter] = event.usage
      anyAttempt(event).strikes.outages = 0
      break
    case 'attempt.shelved':
      anyAttempt(event).shelved = event.shelved
      break
    case 'hand-in.approved':
      handIn(event.task).approved = true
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
      if (isStrike(event.objection)) attempt(event.task).strikes.refusals += 1
      break
    default:
      event satisfies never
  }
}

function revise(run: Run, { goal, prepare, members, order, tasks }: PlanRevision, at: number): void {
  const before = current(run)
  const worked = new Set(before.tasks.flatMap(attemptsOf).map((attempt) => attempt.member))
  const hasLeft = ({ name }: { name: string }): boolean =>
    worked.has(name) && !members.some((member) => member.name === name)
  const formerMembers = [...before.formerMembers, ...before.members].filter(hasLeft)
  const revised = new Map(before.tasks.map((task, index) => [task.id, required(run.tasks[index], task.id)]))
  for (const { candidates, ...contract } of tasks) {
    const task = revised.get(contract.id) ?? newTask(contract, candidates)
    if (task.attempt && changedTerms(task, contract).length > 0)
      task.history.push({ until: at, contract: contractOf(task) })
    revised.set(contract.id, Object.assign(task, contractOf(contract), { candidates }))
  }
  Object.assign(run, { goal, prepare, members, formerMembers, tasks: order.map((id) => revised.get(id)) })
  run.planRevision += 1
  if (!run.tasks.every(isFinished)) delete run.finishedAt
}

function byId<Item extends { id: string }>(items: Item[], id: string): Item {
  return required(
    items.findLast((item) => item.id === id),
    id,
  )
}

function noStrikes(): Attempt['strikes'] {
  return { refusals: 0, malformed: 0, silences: 0, outages: 0 }
}
