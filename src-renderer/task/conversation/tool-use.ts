// Reads a call to one of DSH's tools, or of ours, into something a person can scan. The arguments are a model's, so none is trusted.
import type { ConversationMessage } from '#shared/conversation.ts'

export interface DiffLine {
  sign: '+' | '-' | ' '
  text: string
}

/** What a member says to its team, as against what it does in its lane. */
const TEAMWORK = ['ask', 'widen', 'post', 'restore', 'propose', 'artifact', 'decide'] as const
type Teamwork = (typeof TEAMWORK)[number]
export type Verb = 'read' | 'write' | 'edit' | 'run' | 'search' | 'other' | Teamwork

export function isTeamwork(verb: Verb): verb is Teamwork {
  return TEAMWORK.some((one) => one === verb)
}

const VERBS = new Map<string | undefined, Verb>([
  ['read', 'read'],
  ['write', 'write'],
  ['edit', 'edit'],
  ['bash', 'run'],
  ['pwsh', 'run'],
  ['glob', 'search'],
  ['grep', 'search'],
  ['code_search', 'search'],
  ['plan_propose', 'propose'],
  ['artifact_write', 'artifact'],
  ['task_decide', 'decide'],
  ['task_ask', 'ask'],
  ['task_widen', 'widen'],
  ['task_post', 'post'],
  ['task_restore', 'restore'],
])

export function verbOf(call: ConversationMessage): Verb {
  return VERBS.get(call.tool?.name) ?? 'other'
}

export interface ToolUse {
  verb: Verb
  /** The path, command, pattern or words. For another tool, its name. */
  subject: string
  /** What else the member said with it. */
  detail?: string
  diff?: DiffLine[]
}

export function readToolUse(call: ConversationMessage): ToolUse {
  const args = stringArguments(call.text)
  const argument = (name: string, separator = ', '): string => args.get(name)?.join(separator) ?? ''
  const verb = verbOf(call)
  switch (verb) {
    case 'read':
      return { verb, subject: argument('file_path') }
    case 'write':
      return { verb, subject: argument('file_path'), diff: diffLines('', argument('content')) }
    case 'edit':
      return { verb, subject: argument('file_path'), diff: diffLines(argument('old_string'), argument('new_string')) }
    case 'run':
      return { verb, subject: argument('command') }
    case 'search':
      return { verb, subject: argument('pattern') || argument('query') }
    case 'propose':
      return { verb, subject: argument('goal') || argument('summary'), detail: argument('tasks', '\n') }
    case 'artifact':
      return { verb, subject: argument('name'), diff: diffLines('', argument('text')) }
    case 'decide':
      return { verb, subject: argument('question'), detail: argument('choice') }
    case 'ask':
      return { verb, subject: argument('question'), detail: argument('options', ' · ') }
    case 'widen':
      return { verb, subject: argument('paths'), detail: argument('reason') }
    case 'post':
      return { verb, subject: argument('to') ? `→ ${argument('to')}: ${argument('text')}` : argument('text') }
    case 'restore':
      return { verb, subject: argument('paths') }
    case 'other':
      return { verb, subject: call.tool?.name ?? '' }
  }
}

/** A path outside the folder stays as it is. */
export function relativeTo(folder: string, path: string): string {
  const isInside = path.startsWith(`${folder}/`) || path.startsWith(`${folder}\\`)
  return isInside ? path.slice(folder.length + 1) : path
}

/** The strings in each argument, whether it is one or a list. A planned task is its title. */
function stringArguments(json: string): Map<string, string[]> {
  try {
    const entries = Object.entries(JSON.parse(json) as object)
    return new Map(entries.map(([name, value]) => [name, [value].flat().flatMap(wordsOf)]))
  } catch {
    return new Map()
  }
}

function wordsOf(value: unknown): string[] {
  const words = value instanceof Object && 'title' in value ? value.title : value
  return typeof words === 'string' ? [words] : []
}

/** An edit replaces one stretch of text, so the lines that both sides begin and end with are its context. */
export function diffLines(before: string, after: string): DiffLine[] {
  const old = linesOf(before)
  const fresh = linesOf(after)
  const most = Math.min(old.length, fresh.length)
  let head = 0
  while (head < most && old[head] === fresh[head]) head += 1
  let tail = 0
  while (head + tail < most && old.at(-1 - tail) === fresh.at(-1 - tail)) tail += 1
  return [
    ...signed(' ', old.slice(0, head)),
    ...signed('-', old.slice(head, old.length - tail)),
    ...signed('+', fresh.slice(head, fresh.length - tail)),
    ...signed(' ', old.slice(old.length - tail)),
  ]
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/)
}

function signed(sign: DiffLine['sign'], lines: string[]): DiffLine[] {
  return lines.map((text) => ({ sign, text }))
}
