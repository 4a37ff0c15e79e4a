// What a member does next. In the storm it may do anything; afterwards it mends what it finds and hands in.
import type { MemberSpec } from '#shared/bridge-protocol.ts'
import { findAttempt } from '#shared/run/frontier.ts'
import { required } from '#shared/run/lookup.ts'
import { fileOf, SHARED_FILE } from './plans.ts'
import { type Files, type Worktree, withLine } from './repository.ts'
import type { World } from './world.ts'

export const BUG = 'bug'
/** Written only by members who may not change it. */
export const STRAY_FILE = 'stray.txt'
export const MARKER = /^[<=>]{7}/

export interface Call {
  name: string
  args: object
  needsApproval?: boolean
  /** Absent on the engine's own tools. */
  effect?: () => void
}

interface Reply {
  calls?: Call[]
  error?: string
  takesMs?: number
}

const STORMY_HABITS = {
  'does the work': 30,
  'works on': 5,
  'leaves a bug': 6,
  'hides a bug': 2,
  'hands in as it is': 4,
  strays: 4,
  'finds fault': 0,
  'goes silent': 5,
  hangs: 1,
  'meets a 429': 3,
  'meets a 401': 1,
  'fills its context': 2,
  'gives up': 1,
  asks: 2,
  'asks for scope': 1,
  'needs approval': 2,
  posts: 3,
}

export function nextReply(world: World, { attempt, cwd, hostTools }: MemberSpec): Reply {
  const { dice, scheduler, repository } = world
  const { task } = required(findAttempt(world.run, attempt), attempt)
  const writes = hostTools.includes('write')
  const isFree = writes && task.inScope.length === 0
  const file = isFree && dice.oneIn(2) ? SHARED_FILE : (task.inScope[0] ?? fileOf(task.id))
  const lane = (): Worktree => repository.lane(cwd)
  const bash = (command: string, effect: () => void): Call => ({ name: 'bash', args: { command }, effect })
  const append = (path: string, line: string): Call =>
    bash(`echo ${line}`, () => (lane().files = withLine(lane().files, path, line)))
  const verdict = task.kind === 'review' ? 'pass' : undefined
  const submit = (more = {}): Call => ({ name: 'task_submit', args: { summary: 'Done', verdict, ...more } })

  const work = bash('work', () => {
    if (!writes) return
    lane().files = mended(lane().files, (path) => isFree || task.inScope.includes(path))
    world.addWork(attempt, cwd, file)
  })
  const hasStrayed = STRAY_FILE in lane().files
  const restore = hasStrayed && writes ? [{ name: 'task_restore', args: { paths: [STRAY_FILE] } }] : []

  const habit = scheduler.isStormy
    ? dice.weighted({ ...STORMY_HABITS, 'finds fault': task.kind === 'review' ? 60 : 0 })
    : 'does the work'
  scheduler.note(`member ${habit}`)
  switch (habit) {
    case 'does the work':
      return { calls: [...restore, work, submit()] }
    case 'works on':
      return { calls: [work] }
    case 'leaves a bug':
      return { calls: [work, append(file, BUG), submit()] }
    case 'hides a bug':
      return { calls: [append(file, BUG), bash('build', () => (lane().hasIgnored = true)), submit()] }
    case 'hands in as it is':
      return { calls: [submit()] }
    case 'strays':
      return { calls: [isFree ? work : append(STRAY_FILE, 'stray'), submit()] }
    case 'finds fault': {
      const finding = { severity: 'high', problem: dice.pick(['Slow', 'Wrong']), requiredFix: 'Mend it' }
      return { calls: [submit({ verdict: 'needs_revision', findings: [finding] })] }
    }
    case 'goes silent':
      return {}
    case 'hangs':
      return { error: 'TIMEOUT', takesMs: 5 * 60_000 }
    case 'meets a 429':
      return { error: 'RATE_LIMIT' }
    case 'meets a 401':
      return { error: 'AUTH' }
    case 'fills its context':
      return { error: 'CONTEXT_WINDOW_EXCEEDED' }
    case 'gives up':
      return { calls: [work, submit({ outcome: dice.pick(['blocked', 'failed']) })] }
    case 'asks':
      return { calls: [work, { name: 'task_ask', args: { question: 'Which?' } }] }
    case 'asks for scope':
      return { calls: [{ name: 'task_widen', args: { paths: ['more.txt'], reason: 'The fix is there' } }] }
    case 'needs approval':
      return { calls: [{ ...work, needsApproval: true }, submit()] }
    case 'posts':
      return { calls: [{ name: 'task_post', args: { text: world.newId('post'), to: dice.pick(['', 'ana', 'bo']) } }] }
  }
}

/** Keeps both sides of each conflict, and takes the bugs out of the files that it may change. */
function mended(files: Files, mayChange: (path: string) => boolean): Files {
  const mend = (text: string): string =>
    [...new Set(text.split('\n'))].filter((line) => line !== BUG && !MARKER.test(line)).join('\n')
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, mayChange(path) ? mend(text) : text]))
}
