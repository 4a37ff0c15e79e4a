// The board, bots and cycles of cs-bots: one of each for the whole machine, under DSH's home.
import path from 'node:path'
import { message } from '#shared/i18n/message.ts'
import type { Mirror, MirroredCycle, MirroredMember, MirroredTask } from '#shared/mirror.ts'
import { foldName } from '#shared/text.ts'
import { withContradictions } from './contradictions.ts'
import { type Fields, fieldsOf, foldWord, isRecord, isSet, listOf, onceEach, textOf, textsOf } from './loose.ts'
import { nameOfSession } from './owners.ts'
import { type Follower, StateFolder } from './state-folder.ts'
import { readTasks } from './tasks.ts'
import { endOf } from './teams.ts'

const FOLDER = 'cs-bots'
/** For each journal, the list that its snapshot holds. */
const JOURNALS = { board: 'tasks', roster: 'bots', cycle: 'entries' } as const
const THE_PERSON = ['ui', 'user', 'person']

type Stored = Record<string, unknown>
type Version = { revision: number; record: Stored }
type Bot = MirroredMember & { id?: string; workspace?: string }

export async function readBots(home: string, follower?: Follower): Promise<Mirror> {
  // Not the whole folder, in which bots also keep their memory and their work.
  for (const name of Object.keys(JOURNALS))
    for (const ending of ['.jsonl', '.snap.json']) follower?.follow(path.join(home, FOLDER, name + ending))
  const root = await StateFolder.ofWorkspace(home, follower && { ...follower, follow() {} }).catch(() => undefined)
  const folder = await root?.folder(FOLDER, [])
  if (!folder) return { runs: [], problems: root?.problems ?? [] }

  const bots = (await replay(folder, 'roster')).map((bot) => readBot(fieldsOf(bot)))
  const tasks = readBoard(await replay(folder, 'board'), bots, folder)
  const cycles = (await replay(folder, 'cycle')).map((cycle) => readCycle(fieldsOf(cycle)))
  const { problems, writtenAt } = folder
  if (bots.length + tasks.length + cycles.length + problems.length === 0) return { runs: [], problems: [] }
  const run = withContradictions({
    source: 'cs-bots',
    id: FOLDER,
    folder: FOLDER,
    updatedAt: writtenAt,
    archived: false,
    state: endOf(tasks) ?? (tasks.length > 0 ? 'running' : 'unknown'),
    members: bots.map(({ name, role, model, session, removed }) => ({ name, role, model, session, removed })),
    tasks,
    cycles,
    problems,
  })
  return { runs: [run], problems: [] }
}

async function replay(folder: StateFolder, journal: keyof typeof JOURNALS): Promise<Stored[]> {
  const latest = await folder.fold(`${journal}.jsonl`, new Map<string, Version>(), addEvent)
  if (latest.size > 0) return [...latest.values()].map(({ record }) => record)
  return listOf((await folder.record(`${journal}.snap.json`))?.(JOURNALS[journal])).filter(isRecord)
}

/** Each event holds the whole record, and counts unless its revision has been seen or passed. */
function addEvent(latest: Map<string, Version>, { after: record, ...event }: Stored): void {
  if (!isRecord(record)) return
  const id = textOf(record.id ?? event.taskId ?? event.botId ?? event.id)
  const revision = Number(event.rev ?? record.rev)
  if (id === undefined || revision <= (latest.get(id)?.revision ?? -Infinity)) return
  latest.set(id, { revision, record: { ...record, id } })
}

function readBot(fields: Fields): Bot {
  const text = (key: string): string | undefined => textOf(fields(key))
  return {
    id: text('id'),
    name: text('name') ?? nameOfSession(text('id') ?? '?'),
    role: text('label'),
    model: textOf(fieldsOf(fields('model'))('model')) ?? text('model'),
    session: text('sessionId') ?? text('id'),
    workspace: text('cwd'),
    removed: foldWord(text('state') ?? '') === 'retired',
  }
}

function readBoard(records: Stored[], bots: Bot[], { problems }: StateFolder): MirroredTask[] {
  const { shown = [], gone = [] } = Object.groupBy(records, (one) => (reportIn(one).isPutAway ? 'gone' : 'shown'))
  const putAway = new Set(gone.map(({ id }) => textOf(id)))
  // The later wins: a session's id means more than a bot's, and that more than a name. Retiring frees a name.
  const presentLast = bots.toSorted((a, b) => Number(b.removed) - Number(a.removed))
  const byReference = new Map(
    (['name', 'id', 'session'] as const).flatMap((key) =>
      presentLast.map((bot) => [foldName(bot[key] ?? ''), bot] as const),
    ),
  )
  return readTasks(shown, problems).map((task, index): MirroredTask => {
    const { ownerId, hasFailed, verdict, notes } = reportIn(shown[index] ?? {})
    const reference = ownerId ?? task.owner
    const bot = reference === undefined ? undefined : byReference.get(foldName(reference))
    const stranger = bot || THE_PERSON.includes(reference ?? '') ? undefined : reference
    const name = stranger && nameOfSession(stranger)
    if (bot?.removed && (task.state === 'pending' || task.state === 'running'))
      problems.push(message('mirror.task.noOwner', { id: task.id, owner: bot.name }))
    return {
      ...task,
      // It has no status for work that cannot be done, only a report on a blocked task.
      state: hasFailed && task.state === 'blocked' ? 'failed' : task.state,
      dependsOn: task.dependsOn.filter((id) => !putAway.has(id)),
      owner: bot?.name ?? name,
      // An owner is always a session, but an assignee may be any text.
      sessions: textsOf(bot?.session ?? (ownerId || name !== stranger ? stranger : undefined)),
      workspace: bot?.workspace,
      acceptance: [],
      verdict,
      notes: { ...notes, ...task.notes },
    }
  })
}

const reportIn = onceEach((fields) => {
  // Here `acceptance` is the verdict, not the criteria.
  const [acceptance, report] = [fieldsOf(fields('acceptance')), fieldsOf(fields('latestReport'))]
  const attention = ['question', 'text', 'content'].map(fieldsOf(report('attention'))).find(Boolean)
  return {
    isPutAway: foldWord(textOf(fields('status')) ?? '') === 'deleted' || isSet(fields('archivedAt')),
    ownerId: textOf(fields('ownerId')),
    hasFailed: (report('state') ?? fields('latestReport')) === 'failed',
    verdict: textOf(acceptance('result')),
    notes: { attention: textOf(attention ?? report('attention')), note: textOf(acceptance('note')) },
  }
})

function readCycle(fields: Fields): MirroredCycle {
  const review = fieldsOf(fields('review'))
  const id = textOf(fields('id')) ?? '?'
  return {
    id,
    task: textOf(fields('taskId')),
    objective: textOf(fields('objective')) ?? id,
    phase: textOf(fields('phase')) ?? 'planned',
    closed: fields('status') === 'closed',
    lessons: [...textsOf(review('summary')), ...textsOf(review('lessons'))],
  }
}
