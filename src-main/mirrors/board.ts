// A mirrored run as the screens show it: what its files claim, held against what DSH is really running.
import { hash } from 'node:crypto'
import { message } from '#shared/i18n/message.ts'
import {
  countsOf,
  isStillToDo,
  type MirrorBoard,
  type MirroredCard,
  type MirroredRun,
  type MirroredTask,
  type MirrorSummary,
} from '#shared/mirror.ts'
import { capped, hasEnded } from './contradictions.ts'
import { backEdges } from './cycles.ts'

/** The sessions whose agents are at work. Undefined while DSH is not connected. */
export type Running = ReadonlySet<string> | undefined

export function keyOf({ workspace, folder }: MirroredRun): string {
  return hash('sha256', JSON.stringify([workspace, folder])).slice(0, 12)
}

export function sessionsOf({ session, members, tasks }: MirroredRun): string[] {
  const all = [session, ...members.map((member) => member.session), ...tasks.flatMap((task) => task.sessions)]
  return [...new Set(all)].filter((one) => one !== undefined)
}

/** Undefined where it cannot be known. */
function isAnyLive(sessions: string[], running: Running): boolean | undefined {
  return running && sessions.length > 0 ? sessions.some((session) => running.has(session)) : undefined
}

export function withLiveness(run: MirroredRun, running: Running): MirroredRun {
  if (hasEnded(run)) return run
  const stalled = run.tasks.filter((task) => task.state === 'running' && isAnyLive(task.sessions, running) === false)
  const problems = capped(stalled.map(({ id }) => message('mirror.task.noLiveSession', { id })))
  return { ...run, problems: [...problems, ...run.problems] }
}

export function summaryOf(run: MirroredRun, running: Running): MirrorSummary {
  const { members: _members, tasks: _tasks, cycles: _cycles, problems: _problems, ...facts } = run
  const counts = countsOf(withLiveness(run, running))
  return { ...facts, key: keyOf(run), counts, isLive: isAnyLive(sessionsOf(run), running) }
}

/** The first task with an id keeps it, and is the one that dependencies mean. */
export function tasksByKey({ tasks }: MirroredRun): Map<string, MirroredTask> {
  const ids = new Set(tasks.map(({ id }) => id))
  const copies = new Map<string, number>()
  const byKey = new Map<string, MirroredTask>()
  for (const task of tasks) {
    let key = task.id
    while (byKey.has(key) || (key !== task.id && ids.has(key))) {
      copies.set(task.id, (copies.get(task.id) ?? 1) + 1)
      key = `${task.id} (${copies.get(task.id)})`
    }
    byKey.set(key, task)
  }
  return byKey
}

/** `known` are the workspaces to offer where the run names none. */
export function boardOf(run: MirroredRun, running: Running, known: string[]): MirrorBoard {
  const ids = new Set(run.tasks.map(({ id }) => id))
  const cuts = Map.groupBy(backEdges(run.tasks), ({ from }) => from)
  const cards = [...tasksByKey(run)].map(([key, task]): MirroredCard => {
    const { id, title, state, kind, owner, verdict, sessions } = task
    const cut = new Set(cuts.get(id)?.map(({ to }) => to))
    const after = task.dependsOn.filter((other) => ids.has(other) && !cut.has(other))
    return { key, id, title, state, kind, owner, verdict, sessions, after, isLive: isAnyLive(sessions, running) }
  })
  const isLive = ({ session }: { session?: string }): boolean | undefined =>
    isAnyLive(session ? [session] : [], running)
  const homes = run.tasks.filter(isStillToDo).flatMap((task) => task.workspace ?? run.workspace ?? known)
  return {
    ...summaryOf(run, running),
    isCaptainLive: isLive(run),
    members: run.members.map((member) => ({ ...member, isLive: isLive(member) })),
    cards,
    cycles: run.cycles ?? [],
    problems: withLiveness(run, running).problems,
    continuesIn: [...new Set(homes)],
  }
}
