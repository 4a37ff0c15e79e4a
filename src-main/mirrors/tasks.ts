// A plugin's list of tasks. The plugins name the same things differently, and models mix the names, so one reader takes all.
import { type Message, message } from '#shared/i18n/message.ts'
import { MIRROR_LIMITS, type MirroredTask, NOTE_KEYS } from '#shared/mirror.ts'
import type { TaskState } from '#shared/run/run.ts'
import {
  type Fields,
  fieldsOf,
  foldWord,
  isRecord,
  isSet,
  listOf,
  nameFinder,
  onceEach,
  textOf,
  textsOf,
} from './loose.ts'

const STATES = new Map<string, TaskState>([
  ['pending', 'pending'],
  ['rework', 'pending'],
  ['claimed', 'running'],
  ['inprogress', 'running'],
  ['running', 'running'],
  ['blocked', 'blocked'],
  ['completed', 'completed'],
  ['complete', 'completed'],
  ['done', 'completed'],
  ['failed', 'failed'],
  ['cancelled', 'cancelled'],
  ['canceled', 'cancelled'],
])
const FINDING_KEYS = ['severity', 'title', 'problem', 'detail', 'requiredFix', 'file', 'line']
const BORROWED_TITLE = /^.{0,120}/u
const taskIn = onceEach(readTask)

export function readTasks(list: unknown, problems: Message[]): MirroredTask[] {
  if (list !== undefined && !Array.isArray(list)) problems.push(message('mirror.task.notAList'))
  const entries = entriesOf(list)
  if (entries.length > MIRROR_LIMITS.tasks)
    problems.push(message('mirror.task.tooMany', { found: entries.length, most: MIRROR_LIMITS.tasks }))

  const tasks = entries.slice(0, MIRROR_LIMITS.tasks).flatMap((entry, index) => {
    const position = index + 1
    if (!isRecord(entry)) problems.push(message('mirror.task.notATask', { position }))
    if (!isRecord(entry) && typeof entry !== 'string') return []
    const task = taskIn(isRecord(entry) ? entry : { title: entry })
    if (task.id) return task
    if (isRecord(entry)) problems.push(message('mirror.task.noId', { position }))
    return { ...task, id: `#${position}`, title: task.title || `#${position}` }
  })

  const findId = nameFinder(tasks.map((task) => task.id))
  const resolve = (typed: string): string[] => {
    const whole = findId(typed)
    if (whole !== undefined) return [whole]
    // Several ids in one string, as in "T1, T2".
    const parts = typed.split(/[,;，；、]/).flatMap((part) => part.trim() || [])
    return parts.map((part) => findId(part) ?? part)
  }
  return tasks.map((task) => ({ ...task, dependsOn: [...new Set(task.dependsOn.flatMap(resolve))] }))
}

/** Besides a list: one task alone, or tasks keyed by their ids. */
function entriesOf(list: unknown): unknown[] {
  if (Array.isArray(list)) return list
  if (!isRecord(list)) return []
  if (fieldsOf(list)('id') !== undefined) return [list]
  return Object.entries(list).map(([id, task]) => (isRecord(task) ? { id, ...task } : task))
}

/** Its id is empty if it has none. */
function readTask(fields: Fields): MirroredTask {
  const text = (key: string): string | undefined => textOf(fields(key))
  const id = text('id') ?? ''
  const status = text('status') ?? text('state') ?? 'pending'
  const description = textOf([fields('description'), fields('spec')])
  const objective = text('objective')
  return {
    id,
    title: text('subject') ?? text('title') ?? objective ?? description?.match(BORROWED_TITLE)?.[0] ?? id,
    state: STATES.get(foldWord(status)) ?? status,
    dependsOn: [fields('dependencies'), fields('dependsOn'), fields('blockedBy')]
      .flatMap(listOf)
      .flatMap((entry) => textOf(fieldsOf(entry)('id') ?? entry) ?? []),
    kind: text('kind')?.toLowerCase(),
    owner: text('takenOverBy') ?? text('assignee') ?? text('owner'),
    sessions: [],
    attemptId: text('attemptId'),
    description,
    objective,
    acceptance: textsOf(fields('acceptance')),
    inScope: textsOf(fields('inScope') ?? fields('writeScopes')),
    outOfScope: textsOf(fields('outOfScope')),
    verify: textsOf(fields('verify')),
    verdict: text('verdict')?.toLowerCase(),
    findings: listOf(fields('findings')).flatMap(openFinding),
    notes: Object.fromEntries(NOTE_KEYS.flatMap((key) => textsOf([fields(key)]).map((note) => [key, note]))),
  }
}

function openFinding(finding: unknown): string[] {
  const fields = fieldsOf(finding)
  if (isSet(fields('resolved'))) return []
  return textsOf(textsOf(FINDING_KEYS.map(fields)).join(' · ') || finding)
}
