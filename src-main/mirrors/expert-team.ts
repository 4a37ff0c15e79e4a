// A run of expert-team, whose files are mostly written by a model.
import { message } from '#shared/i18n/message.ts'
import type { MirroredMember, MirroredRun, MirroredRunState } from '#shared/mirror.ts'
import { foldName } from '#shared/text.ts'
import { lastLoggedPhase, phaseProblems } from './expert-phase.ts'
import { type Fields, fieldsOf, foldWord, isRecord, isSet, textOf, textsOf } from './loose.ts'
import { isCaptain, namesOf, withSessions } from './owners.ts'
import type { StateFolder } from './state-folder.ts'
import { readTasks } from './tasks.ts'

const RUN_STATES = new Map<string, MirroredRunState>([
  ['running', 'running'],
  ['complete', 'finished'],
  ['completed', 'finished'],
  ['done', 'finished'],
  ['failed', 'failed'],
  ['cancelled', 'cancelled'],
  ['canceled', 'cancelled'],
  ['discarded', 'cancelled'],
])
const AGENT_ID = /-|^\w{16,}$/

export async function readExpertRun(folder: StateFolder): Promise<MirroredRun | undefined> {
  const { problems } = folder
  const stored = (await folder.record('STATE.json')) ?? fieldsOf({})
  const roster = (await folder.record('ROSTER.json')) ?? fieldsOf({})
  const id = textOf(stored('runId')) ?? textOf(roster('runId'))
  // `team` is a common name for a folder. But a file that cannot be read may be the one with the id.
  if (id === undefined && problems.length === 0) return undefined

  const board = await folder.json('TASKS.json')
  const tasks = readTasks(fieldsOf(board)('tasks') ?? withoutTaskList(board), problems)
  const members = readMembers(stored, roster)
  const roles = new Set(members.flatMap(namesOf))
  for (const { id: task, owner, state } of tasks) {
    // A member is only listed once it has been started.
    if (state === 'running' && owner !== undefined && !roles.has(foldName(owner)) && !isCaptain(owner, 'expert-team'))
      problems.push(message('mirror.task.noOwner', { id: task, owner }))
  }

  const phase = textOf(stored('phase'))?.toLowerCase()
  const loggedPhase = lastLoggedPhase((await folder.text('RUN.log.md')) ?? '')
  if (phase !== undefined) problems.push(...phaseProblems(phase, loggedPhase, tasks))

  return withSessions({
    source: 'expert-team',
    id: id ?? folder.name,
    folder: folder.path,
    updatedAt: folder.writtenAt,
    archived: false,
    state: stateOf(stored, folder),
    goal: textOf(stored('goal')),
    phase,
    loggedPhase,
    session: textOf(stored('ownerSession')) ?? textOf(fieldsOf(stored('_provenance'))('writer'))?.split('||')[0],
    members,
    tasks,
    problems,
  })
}

/** `tasks: null` is an empty board, not a task called "tasks". */
function withoutTaskList(board: unknown): unknown {
  return isRecord(board) && Object.keys(board).map(foldWord).includes('tasks') ? [] : board
}

function stateOf(stored: Fields, { problems }: StateFolder): MirroredRunState {
  const status = textOf(stored('status'))
  if (status === undefined) return 'unknown'
  const state = RUN_STATES.get(foldWord(status))
  if (!state) problems.push(message('mirror.run.unknownState', { state: status }))
  if (state !== 'running') return state ?? 'unknown'
  if (isSet(stored('pendingDecision'))) return 'waiting'
  return isSet(stored('draft')) ? 'staged' : 'running'
}

function readMembers(stored: Fields, roster: Fields): MirroredMember[] {
  const listed = textsOf(stored('members')).map((entry): MirroredMember => {
    const [left = '', right] = entry.split(/[:：]/).map((part) => part.trim())
    if (right && AGENT_ID.test(left)) return { name: right, role: right, session: left, removed: false }
    return { name: right || left, role: left, removed: false }
  })
  const sessions = new Set(listed.map((member) => member.session))
  const byRole = roster('members')
  const others = Object.entries(isRecord(byRole) ? byRole : {}).flatMap(([role, agent]) => {
    const session = textOf(agent)
    return session === undefined || sessions.has(session) ? [] : { name: role, role, session, removed: false }
  })
  return [...listed, ...others]
}
