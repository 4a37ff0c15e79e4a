// A team of teams-x or agent-teams, which share one layout.
import { message } from '#shared/i18n/message.ts'
import {
  isStillToDo,
  type MirroredMember,
  type MirroredRun,
  type MirroredRunState,
  type MirroredTask,
  type MirrorSource,
} from '#shared/mirror.ts'
import { foldName } from '#shared/text.ts'
import { type Fields, fieldsOf, foldWord, isSet, listOf, textOf } from './loose.ts'
import { CAPTAIN, withSessions } from './owners.ts'
import type { StateFolder } from './state-folder.ts'
import { readTasks } from './tasks.ts'

const TEAM_FILE = 'team.json'
const OPERATION_LOGS = ['operations.1.jsonl', 'operations.jsonl']
const MEMBER_STATES = ['idle', 'working', 'removed']

export async function readTeam(
  folder: StateFolder,
  source: MirrorSource,
  archived: boolean,
): Promise<MirroredRun | undefined> {
  if (!folder.has(TEAM_FILE)) return undefined
  const { problems } = folder
  const stored = await folder.record(TEAM_FILE)
  const team = stored ?? fieldsOf({})
  if (stored && team('tasks') === undefined) problems.push(message('mirror.task.notAList'))
  const tasks = readTasks(team('tasks'), problems)
  const members = listOf(team('members')).flatMap((entry) => readMember(entry, archived, folder))

  const phase = textOf(team('phase'))
  if (phase !== undefined && !['staged', 'running'].includes(foldWord(phase)))
    problems.push(message('mirror.run.unknownPhase', { phase }))
  const state = stored ? stateOf(team, tasks, archived) : 'unknown'
  const started = tasks.filter((task) => task.state === 'running').map((task) => task.id)
  if (state === 'staged' && started.length > 0) problems.push(message('mirror.run.notApproved', { tasks: started }))
  if (!archived) checkOwners(tasks, members, folder)
  // The log is incomplete by design, so it is checked but tells nothing about state.
  for (const log of OPERATION_LOGS) await folder.fold(log, undefined, () => {})

  return withSessions({
    source,
    id: textOf(team('id')) ?? folder.name,
    folder: folder.path,
    updatedAt: folder.writtenAt,
    archived,
    state,
    goal: textOf(team('description')) ?? textOf(team('name')),
    session: textOf(team('captainSessionId')),
    unreadMessages: await countUnread(folder),
    members,
    tasks,
    problems,
  })
}

function stateOf(team: Fields, tasks: MirroredTask[], archived: boolean): MirroredRunState {
  const end = endOf(tasks)
  if (end) return end
  if (archived) return 'cancelled'
  if (isSet(team('halted'))) return 'halted'
  return foldWord(textOf(team('phase')) ?? '') === 'staged' ? 'staged' : 'running'
}

/** A team has no flag for its end. A failure that later tasks follow, as repairs follow a review, is not the team's. */
export function endOf(tasks: MirroredTask[]): 'finished' | 'failed' | undefined {
  if (tasks.length === 0 || tasks.some((task) => isStillToDo(task) && task.state !== 'failed')) return undefined
  return tasks.findLast((task) => task.state !== 'cancelled')?.state === 'failed' ? 'failed' : 'finished'
}

function readMember(entry: unknown, archived: boolean, { problems }: StateFolder): MirroredMember[] {
  const text = (key: string): string | undefined => textOf(fieldsOf(entry)(key))
  const name = typeof entry === 'string' ? textOf(entry) : (text('name') ?? text('id'))
  if (name === undefined) {
    problems.push(message('mirror.member.noName'))
    return []
  }
  const state = text('status') ?? 'idle'
  if (!MEMBER_STATES.includes(foldWord(state))) problems.push(message('mirror.member.unknownState', { name, state }))
  if (archived && foldWord(state) === 'working') problems.push(message('mirror.member.workingAfterEnd', { name }))
  const model = text('activeModel') ?? text('model')
  return [{ name, role: text('role'), model, session: text('id'), removed: foldWord(state) === 'removed' }]
}

function checkOwners(tasks: MirroredTask[], members: MirroredMember[], { problems }: StateFolder): void {
  const present = new Set([CAPTAIN, ...members.filter((one) => !one.removed).map((one) => foldName(one.name))])
  for (const { id, owner, state } of tasks) {
    const isOpen = state === 'pending' || state === 'running'
    if (isOpen && owner !== undefined && !present.has(foldName(owner)))
      problems.push(message('mirror.task.noOwner', { id, owner }))
  }
}

async function countUnread(folder: StateFolder): Promise<number> {
  const inbox = await folder.folder('inbox')
  if (!inbox) return 0
  let unread = 0
  for (const name of inbox.names.filter((one) => /^[^.].*\.jsonl$/i.test(one))) {
    const { count } = await inbox.fold(name, { count: 0 }, (sum, row) => {
      if (fieldsOf(row)('readAt') === undefined) sum.count += 1
    })
    unread += count
  }
  return unread
}
