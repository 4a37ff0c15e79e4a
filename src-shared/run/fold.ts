// The one way that a run changes. The engine and every window fold the same events, so they cannot disagree.
import { castDraft, current, produce } from 'immer'
import { type Contract, contractOf } from '../plan/plan.ts'
import type { PlanRevision, RunEvent } from './events.ts'
import { frontierOf } from './frontier.ts'
import type { Gate } from './gate.ts'
import { attemptOf, attemptsOf, isFinished, isStrike, newTask, required } from './lookup.ts'
import { changedTerms } from './contract-change.ts'
import type { Attempt, Cue, HandIn, Run, Task } from './run.ts'

const RESHAPING = new Set<RunEvent['type']>([
  'run.staged',
  'plan.revised',
  'task.added',
  'task.rewired',
  'task.amended',
])

/** Parts that no event touched keep their identity. */
export function fold(run: Run, events: readonly RunEvent[]): Run {
  if (events.some(({ type }) => RESHAPING.has(type))) return foldAll(run, events)
  // Immer would look through every task, so it is given only those that the events name.
  const frontier = frontierOf(run)
  const named = [...new Set(events.flatMap(tasksNamedIn))].flatMap((id) => frontier.find(id) ?? [])
  const after = foldAll({ ...run, tasks: named }, events)
  return { ...after, tasks: after.tasks === named ? run.tasks : frontier.replace(after.tasks) }
}

function tasksNamedIn(event: RunEvent): string[] {
  if (event.type === 'run.clocked') return event.tasks
  const { task } = event.type === 'gate.opened' ? { task: undefined, ...event.subject } : { task: undefined, ...event }
  return typeof task === 'string' ? [task] : []
}

function foldAll(run: Run, events: readonly RunEvent[]): Run {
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
      delete run.planBefore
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
    case 'run.baselined':
      run.baselines.push(event.check)
      break
    case 'run.recommitted':
      run.recommitted = { key: event.key, commit: event.commit }
      break
    case 'run.ready':
      run.flags = event.flags
      run.finishedAt = event.at
      break
    case 'run.delivering':
      run.delivering = event.delivering
      run.wishes = event.wishes ?? run.wishes
      break
    case 'run.ended':
      run.phase = event.phase
      run.delivered = event.delivered
      run.delivering = run.paused = false
      run.finishedAt ??= event.at
      break
    case 'gate.opened':
      run.gates.push({ id: event.gate, subject: event.subject, openedAt: event.at })
      if (event.subject.kind === 'taken') attempt(event.subject.task).wasTaken = true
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
    case 'run.clocked':
      run.activeMs += event.ms
      for (const task of event.tasks) attempt(task).activeMs += event.ms
      break
    case 'task.amended':
      amend(taskWith(event.task), event.terms, event.at)
      run.planRevision += 1
      break
    case 'run.caught-up':
      run.upstream = event.commit
      break
    case 'plan.revised':
      revise(run, event.revision, event.at)
      if (event.before) run.planBefore = event.before
      break
    case 'post.added':
      run.posts.push({ ...event.post, id: `p${run.posts.length + 1}`, at: event.at })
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
      if (task.kind === 'approval' && isFinished(task)) delete run.planBefore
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
        activeMs: 0,
        fullSessions: [],
        handIns: [],
      }
      break
    case 'attempt.prepared':
      attempt(event.task).preparation.push(event.check)
      break
    case 'attempt.seated':
      attempt(event.task).seat = event.seat
      attempt(event.task).conflict ??= event.conflict
      break
    case 'attempt.cued':
      recue(attempt(event.task), event.cue)
      break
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
    case 'artifact.written': {
      const others = attempt(event.task).artifacts?.filter(({ name }) => name !== event.artifact.name) ?? []
      attempt(event.task).artifacts = [...others, { ...event.artifact, at: event.at }]
      break
    }
    case 'hand-in.approved':
      // The person may have touched it up, so what is in the lane is committed again.
      Object.assign(handIn(event.task), { approved: true, work: undefined })
      break
    case 'hand-in.malformed':
      attempt(event.task).strikes.malformed += 1
      break
    case 'hand-in.received': {
      const { handIn: id, at, submission, artifact, added, byPerson, waived } = event
      attempt(event.task).handIns.push({
        id,
        at,
        submission,
        artifact,
        added,
        byPerson,
        waived,
        approved: byPerson,
        checks: [],
      })
      break
    }
    case 'hand-in.overruled':
      handIn(event.task).submission = event.submission
      break
    case 'hand-in.committed':
      if (handIn(event.task).merged?.commit !== event.work.commit) delete handIn(event.task).merged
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
  const before = current(castDraft(run))
  const worked = new Set(before.tasks.flatMap(attemptsOf).map((attempt) => attempt.member))
  const hasLeft = ({ name }: { name: string }): boolean =>
    worked.has(name) && !members.some((member) => member.name === name)
  const formerMembers = [...before.formerMembers, ...before.members].filter(hasLeft)
  const revised = new Map(before.tasks.map((task, index) => [task.id, required(run.tasks[index], task.id)]))
  for (const { candidates, ...contract } of tasks) {
    const task = revised.get(contract.id) ?? newTask(contract, candidates)
    amend(task, contractOf(contract), at)
    revised.set(contract.id, Object.assign(task, { candidates }))
  }
  Object.assign(run, { goal, prepare, members, formerMembers, tasks: order.map((id) => revised.get(id)) })
  run.planRevision += 1
  if (!run.tasks.every(isFinished)) delete run.finishedAt
}

function amend(task: Task, terms: Partial<Contract>, at: number): void {
  const before = contractOf(task)
  Object.assign(task, terms)
  if (task.attempt && changedTerms(before, task).length > 0) task.history.push({ until: at, contract: before })
}

function recue(attempt: Attempt, cue: Cue): void {
  const { strikes, seat } = attempt
  attempt.turn += 1
  attempt.cue = cue
  if (cue.kind === 'reminder') strikes.silences += 1
  if (cue.kind === 'backoff') strikes.outages += 1
  if (cue.kind === 'fallback') attempt.usesFallback = true
  if (cue.kind === 'retry') Object.assign(attempt, { strikes: noStrikes(), usesFallback: undefined })
  if (cue.kind === 'handover' && seat) {
    strikes.handovers += 1
    attempt.fullSessions.push(seat.session)
    attempt.seat = { ...seat, session: `${attempt.fullSessions[0]}-${attempt.turn}` }
  }
}

function byId<Item extends { id: string }>(items: Item[], id: string): Item {
  return required(
    items.findLast((item) => item.id === id),
    id,
  )
}

function noStrikes(): Attempt['strikes'] {
  return { refusals: 0, malformed: 0, silences: 0, outages: 0, handovers: 0 }
}
