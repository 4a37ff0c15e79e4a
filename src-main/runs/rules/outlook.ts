// What a run's next tasks will need, so that it can be readied while the tasks before them run.
import type { Route } from '#shared/dsh.ts'
import { captainsWork } from '#shared/run/captain.ts'
import { frontierOf } from '#shared/run/frontier.ts'
import { pendingHandIn } from '#shared/run/lookup.ts'
import { isHalted } from '#shared/run/progress.ts'
import type { HandIn, Run, Task } from '#shared/run/run.ts'
import { keptSeat, leavesLaneAsItIs } from './holdings.ts'

export interface Outlook {
  /** How many lanes to hold ready. With those at work, never more than the run has members. */
  spares: number
  /** How many of them are needed as soon as the hand-ins that are being checked have landed. */
  imminent: number
  /** The run's head by then. */
  nextHead: string
  /** Whichever lands first may pass to the next task. */
  lanesAtWork: string[]
  /** Those of them that will, whichever lands first. */
  lanesDue: string[]
  /** A guess at the next task's route. Absent until a task is seated, which shows that preparing works. */
  route?: Route
}

/** `room` is how many more members may work at once. Undefined if no task is coming, or a person has yet to agree. */
export function outlookOf(run: Run, room: number): Outlook | undefined {
  if (run.phase !== 'active' || run.paused || run.planBefore || isHalted(run) || captainsWork(run)) return undefined
  const { running } = frontierOf(run)
  const landing = running.filter((task) => pendingHandIn(task)?.merged)
  const next = freedBy(run, running)
  const unseated = running.filter(({ attempt }) => !attempt?.seat)
  if (next.length + unseated.length === 0) return undefined

  const seats = running.flatMap(({ attempt }) => attempt?.seat ?? [])
  const idle = run.members.filter(
    ({ name }) =>
      !running.some(({ attempt }) => attempt?.member === name) &&
      next.some(({ candidates }) => candidates.includes(name)) &&
      !keptSeat(run, name),
  )
  // A task can follow another into its lane. A lane of its own pays only while checks run, and never for a second install.
  const passesOn = ({ verify }: Task): boolean => run.prepare.length > 0 || verify.length === 0
  const freeing = running.filter((task) => passesOn(task) && next.some(({ dependsOn }) => dependsOn.includes(task.id)))
  const spares = Math.max(0, Math.min(next.length - freeing.length, idle.length, room))
  const passing = running.flatMap((task) => (leavesLaneAsItIs(run, task) && task.attempt?.seat?.lane) || [])
  return {
    spares,
    imminent: landing.length > 0 ? freedBy(run, landing).length - landing.filter(passesOn).length : 0,
    nextHead: headAfter(
      run.head,
      landing.flatMap((task) => pendingHandIn(task) ?? []),
    ),
    lanesAtWork: seats.map(({ lane }) => lane),
    lanesDue: next.length >= spares + running.length ? passing : [],
    route: seats[0]?.route,
  }
}

/** The tasks that have not begun, and wait for no task but these. */
function freedBy(run: Run, tasks: Task[]): Task[] {
  const [frontier, ids] = [frontierOf(run), new Set(tasks.map(({ id }) => id))]
  return [...new Set([...frontier.tasks, ...frontier.dependentsOf(tasks)])].filter(
    (task) =>
      task.state === 'pending' &&
      task.kind !== 'approval' &&
      !task.attempt &&
      frontier.awaitedBy(task).every((id) => ids.has(id)),
  )
}

function headAfter(head: string, handIns: HandIn[]): string {
  const next = handIns.find(({ merged }) => merged?.onto === head && merged.commit !== head)?.merged
  return next ? headAfter(next.commit, handIns) : head
}
