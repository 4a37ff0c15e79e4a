// DSH's own team, which exists only as rows in the log of its lead. Each row holds a whole member or task.
import path from 'node:path'
import type { Message } from '#shared/i18n/message.ts'
import type { MirroredMember, MirroredRun } from '#shared/mirror.ts'
import { withContradictions } from './contradictions.ts'
import { fieldsOf, isRecord, textOf } from './loose.ts'
import { CAPTAIN, nameOfSession } from './owners.ts'
import type { LogGist } from './scout-notes.ts'
import { rowOf } from './state-folder.ts'
import { readTasks } from './tasks.ts'
import { endOf } from './teams.ts'

type Stored = Record<string, unknown>

/** DSH writes the type first, which spares parsing all the other rows. */
const WANTED_ROW = /^\s*\{\s*"type"\s*:\s*"(?:session|session\/title|team\/member|team\/task)"/

export function addLine(gist: LogGist, line: string, writtenAt: number): void {
  const row = WANTED_ROW.test(line) ? rowOf(line) : undefined
  if (!row) return
  const data = fieldsOf(row.data)
  if (row.type === 'session') Object.assign(gist, { session: textOf(row.id), cwd: textOf(row.cwd) })
  if (row.type === 'session/title') gist.title = textOf(data('title'))

  const entry = data('task') ?? data('member')
  // A fork starts with a copy of its origin's rows, but not with its team.
  if (!isRecord(entry) || (textOf(data('teamId')) ?? gist.session) !== gist.session) return
  gist.team ??= { members: [], tasks: [], updatedAt: 0 }
  gist.team.updatedAt = typeof row.time === 'number' ? row.time : writtenAt
  const list = row.type === 'team/task' ? gist.team.tasks : gist.team.members
  const known = entry.id === undefined ? -1 : list.findLastIndex(({ id }) => id === entry.id)
  list[known < 0 ? list.length : known] = entry
}

export function nativeTeam({ session, cwd, title, team }: LogGist, folder: string): MirroredRun | undefined {
  if (!team || session === undefined) return undefined
  const stored = team.tasks.filter(({ status }) => status !== 'deleted')
  const members = new Map<string, MirroredMember>()
  // Later versions keep no roster, so the owners of tasks are members too.
  for (const { id, name, description, phase } of [
    ...team.members,
    ...stored.map(({ ownerId }): Stored => ({ id: ownerId })),
  ]) {
    const own = textOf(id)
    if (own !== undefined && own !== session && !members.has(own))
      members.set(own, {
        name: textOf(name) ?? nameOfSession(own),
        role: textOf(description),
        session: own,
        removed: phase === 'failed',
      })
  }

  const problems: Message[] = []
  const tasks = readTasks(stored, problems).map((task, index) => {
    const owner = textOf(stored[index]?.ownerId)
    return owner === undefined ? task : { ...task, owner: members.get(owner)?.name ?? CAPTAIN, sessions: [owner] }
  })
  if (tasks.length + members.size === 0) return undefined
  return withContradictions({
    source: 'dsh',
    id: session,
    folder: folder.replaceAll(path.sep, '/'),
    workspace: cwd,
    updatedAt: team.updatedAt,
    archived: false,
    state: endOf(tasks) ?? (tasks.length > 0 ? 'running' : 'unknown'),
    goal: title ?? tasks[0]?.title,
    session,
    members: [...members.values()],
    tasks,
    problems,
  })
}
