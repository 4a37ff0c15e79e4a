// What the timeline draws: a row for each member, a bar for each attempt, and what the attempt was doing when.
import { teamOf } from '#shared/run/captain.ts'
import type { RunEvent } from '#shared/run/events.ts'
import { type Gate, taskOfGate } from '#shared/run/gate.ts'
import { attemptsOf } from '#shared/run/lookup.ts'
import type { Attempt, Check, Run, Task } from '#shared/run/run.ts'

/** `held`: paused, or waiting for its member to be free again. */
export const PHASES = ['working', 'checking', 'gate', 'held'] as const
export type Phase = (typeof PHASES)[number]

export interface Period {
  from: number
  /** Infinity while it lasts. */
  to: number
}

export interface Span extends Period {
  phase: Phase
}

export interface Bar extends Period {
  id: string
  /** Absent on the run's own gates, its approvals and its final checks. */
  task?: Task
  spans: Span[]
  checks: Check[]
  gates: Gate[]
}

export interface Row {
  /** Absent on the row of the run itself. */
  member?: string
  /** A task at a gate frees its member, so one member's bars can overlap. Those in one track never do. */
  tracks: Bar[][]
}

export function rowsOf(run: Run, events: readonly RunEvent[]): Row[] {
  const turns = turnsOf(events)
  const gates = Map.groupBy(run.gates, taskOfGate)
  const end = run.phase === 'active' ? Infinity : (run.finishedAt ?? Infinity)

  const barOf = (task: Task, attempt: Attempt): Bar => {
    const [from, to] = [attempt.startedAt, attempt.endedAt ?? end]
    const own = turns.get(attempt.id) ?? []
    return {
      id: attempt.id,
      task,
      from,
      to,
      spans: own
        .map(({ at, phase }, index) => ({ phase, from: at, to: Math.min(own[index + 1]?.at ?? to, to) }))
        .filter((span) => span.to > span.from),
      checks: [...attempt.preparation, ...attempt.handIns.flatMap(({ checks }) => checks)],
      gates: (gates.get(task.id) ?? []).filter(({ openedAt }) => openedAt >= from && openedAt <= to),
    }
  }
  const attempts = run.tasks.flatMap((task) => attemptsOf(task).map((attempt) => ({ task, attempt })))
  const byMember = Map.groupBy(attempts, ({ attempt }) => attempt.member)
  const members = [...teamOf(run), ...run.formerMembers].map(({ name }) => ({
    member: name,
    tracks: pack((byMember.get(name) ?? []).map(({ task, attempt }) => barOf(task, attempt))),
  }))
  const approvals = run.tasks.filter(({ kind }) => kind === 'approval').map(({ id }) => id)
  const ownGates = [undefined, ...approvals].flatMap((task) => gates.get(task) ?? [])
  return [...members, { tracks: pack([...ownGates.map(gateBar), ...run.finalChecks.map(checkBar)]) }]
}

function gateBar(gate: Gate): Bar {
  const period = { from: gate.openedAt, to: gate.closed?.at ?? Infinity }
  return { id: gate.id, ...period, spans: [{ ...period, phase: 'gate' }], checks: [], gates: [gate] }
}

function checkBar(check: Check): Bar {
  const period = { from: check.startedAt, to: check.startedAt + check.ms }
  return { id: check.id, ...period, spans: [{ ...period, phase: 'checking' }], checks: [check], gates: [] }
}

function pack(bars: Bar[]): Bar[][] {
  const tracks: Bar[][] = [[]]
  for (const bar of bars.toSorted((a, b) => a.from - b.from)) {
    const free = tracks.find((track) => (track.at(-1)?.to ?? 0) <= bar.from)
    if (free) free.push(bar)
    else tracks.push([bar])
  }
  return tracks
}

interface Turn {
  at: number
  phase: Phase
}

interface Progress {
  turns: Turn[]
  isRunning: boolean
  isJudged: boolean
  gates: Set<string>
}

/** By attempt id, each moment at which it turned to another phase. The folded run keeps only the last. */
function turnsOf(events: readonly RunEvent[]): Map<string, Turn[]> {
  const turns = new Map<string, Turn[]>()
  const byTask = new Map<string | undefined, Progress>()
  const taskOfOpened = new Map<string, string>()

  for (const event of events) {
    if (event.type === 'attempt.started') {
      const started: Progress = { turns: [], isRunning: true, isJudged: false, gates: new Set() }
      byTask.set(event.task, started)
      turns.set(event.attempt, started.turns)
    }
    if (event.type === 'gate.opened' && 'task' in event.subject && event.subject.task !== undefined) {
      taskOfOpened.set(event.gate, event.subject.task)
    }
    const task = 'gate' in event ? taskOfOpened.get(event.gate) : 'task' in event ? event.task : undefined
    const progress = typeof task === 'string' ? byTask.get(task) : undefined
    if (!progress) continue

    if (event.type === 'task.moved') progress.isRunning = event.state === 'running'
    if (event.type === 'hand-in.received') progress.isJudged = true
    if (event.type === 'hand-in.settled') progress.isJudged = false
    if (event.type === 'gate.opened') progress.gates.add(event.gate)
    if (event.type === 'gate.closed') progress.gates.delete(event.gate)
    const phase = phaseOf(progress)
    if (phase !== progress.turns.at(-1)?.phase) progress.turns.push({ at: event.at, phase })
  }
  return turns
}

function phaseOf({ gates, isRunning, isJudged }: Progress): Phase {
  if (gates.size > 0) return 'gate'
  if (!isRunning) return 'held'
  return isJudged ? 'checking' : 'working'
}
