// Who a task's owner is, and so in which sessions it was worked on.
import type { MirroredMember, MirroredRun, MirrorSource } from '#shared/mirror.ts'
import { foldName } from '#shared/text.ts'

export const CAPTAIN = 'captain'
const SHORT_ID = /^(?:session-|bot-)?([\da-f]{8})-[\da-f-]{27}$/i

export function isCaptain(owner: string, source: MirrorSource): boolean {
  return foldName(owner) === (source === 'expert-team' ? 'lead' : CAPTAIN)
}

/** What a task of expert-team may call its owner: `frontend-F4` also answers to `frontend`. */
export function namesOf({ name, role = name }: MirroredMember): string[] {
  return [name, role, role.replace(/-[^-]*$/, '')].map(foldName)
}

/** For an owner that is known only by its session. */
export function nameOfSession(session: string): string {
  return SHORT_ID.exec(session)?.[1] ?? session
}

/** For the plugins whose tasks name their owners. */
export function withSessions(run: MirroredRun): MirroredRun {
  const callings = run.members.flatMap((member) =>
    (run.source === 'expert-team' ? namesOf(member) : [foldName(member.name)]).map((name) => ({ name, member })),
  )
  const byName = Map.groupBy(callings, ({ name }) => name)
  const sessionsOf = (owner: string): (string | undefined)[] =>
    byName.get(foldName(owner))?.map(({ member }) => member.session) ??
    (isCaptain(owner, run.source) ? [run.session] : [])
  const tasks = run.tasks.map((task) => ({
    ...task,
    sessions: [...new Set(task.owner === undefined ? [] : sessionsOf(task.owner))].flatMap((id) => id ?? []),
  }))
  return { ...run, tasks }
}
