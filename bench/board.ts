// The board with 10,000 cards, half of which a member has delivered with a document, and 10,000 todos.
import { newTask } from '#shared/run/lookup.ts'
import { summarize } from '#shared/run/progress.ts'
import type { Attempt, Run } from '#shared/run/run.ts'
import { PRIORITIES, TRACKS } from '#shared/workbench/board.ts'
import { localDay } from '#shared/workbench/todos.ts'
import type { World } from '../e2e/support/world.ts'
import { blankTask } from '../src-main/runs/rules/derived.ts'
import { newRun } from '../src-main/runs/rules/staging.ts'
import { openDatabase } from '../src-main/store/database.ts'
import { Records } from '../src-main/store/records.ts'
import { RunStore } from '../src-main/store/run-store.ts'
import { App, timed } from './support/app.ts'
import { type Figure, median, repeat } from './support/figures.ts'

const COUNT = 10_000
const GOAL_MS = 100
const SUBJECTS = ['login', 'refunds', 'export', '账单', 'search']

function deliveredRun({ workspace }: World, card: string, title: string): Run {
  const place = { workspace, repository: workspace, base: { branch: 'main', commit: '0'.repeat(40) } }
  const now = Date.now()
  const run = newRun({ goal: title, prepare: [], members: [], tasks: [] }, { id: card, dsh: 'user', ...place, now })
  const attempt: Attempt = {
    id: `${card}-a1`,
    member: 'Mei',
    startedAt: now,
    preparation: [],
    turn: 1,
    cue: { kind: 'assignment' },
    strikes: { refusals: 0, malformed: 0, silences: 0, outages: 0, handovers: 0 },
    meters: {},
    activeMs: 0,
    fullSessions: [],
    handIns: [{ id: 'h1', at: now, submission: { summary: 'Done. '.repeat(100) }, checks: [], result: 'accepted' }],
    artifacts: [{ id: card, name: 'NOTES.md', at: now, length: 2000, faults: [], constraints: [] }],
  }
  const tasks = [{ ...newTask(blankTask('card', title, 'work'), []), state: 'completed' as const, attempt }]
  return {
    ...run,
    tasks,
    phase: 'delivered',
    archived: true,
    origin: { kind: 'card', id: card },
    identities: { Mei: 'mei' },
  }
}

function fill(world: World): void {
  const database = openDatabase(world.dataFolder)
  const [records, runs] = [new Records(database, Date.now), new RunStore(database)]
  const delivered: Run[] = []
  records.together(() => {
    const member = records.create('member', { name: 'Mei' }, 'mei').id
    for (let index = 0; index < COUNT; index++) {
      const [id, title] = [`c${index}`, `Mend ${SUBJECTS[index % SUBJECTS.length]}, part ${index}`]
      const due = localDay(new Date(Date.now() + ((index % 90) - 10) * 86_400_000))
      const run = index % 2 === 0 ? deliveredRun(world, id, title) : undefined
      if (run) delivered.push(run)
      const terms = { title, due, description: 'What is wrong, and why. '.repeat(10), labels: [`area-${index % 7}`] }
      const order = { priority: PRIORITIES[(index >> 1) % 4], dependsOn: index % 3 === 1 ? [`c${index - 1}`] : [] }
      const doer = index % 10 === 1 ? 'person' : 'agents'
      records.create('card', { ...terms, ...order, doer, workspace: world.workspace, run: run?.id, member }, id)
      const place = { track: TRACKS[index % 4], workspace: world.workspace, day: due }
      records.create('todo', { text: title, due, ...place, isImportant: index % 3 === 0, isUrgent: index % 5 === 0 })
    }
  })
  for (const run of delivered) runs.commit({ after: run, events: [], summary: summarize(run), settled: true })
  database.close()
}

export async function* board(world: World): AsyncIterable<Figure> {
  fill(world)
  await using app = await App.start(world)
  const page = { today: localDay(new Date()), most: 20, query: '' }
  const calls = {
    cards: () => app.call('listCards', { ...page, doer: 'agents' }),
    'cards that match a search': () => app.call('listCards', { ...page, query: '账单 area-3' }),
    'one card': () => app.call('getCard', { card: 'c5000' }),
    todos: () => app.call('listTodos', { ...page, track: 'work' }),
    "a member's history": () => app.call('getMemberHistory', { member: 'mei', limit: 50 }),
    "members' turns": () => app.call('listMemberTurns', {}),
    results: () => app.call('listResults', page),
  }
  for (const [what, call] of Object.entries(calls)) {
    const [first = Number.NaN, ...later] = await repeat(8, async () => {
      const start = performance.now()
      await call()
      return performance.now() - start
    })
    yield { name: `Board of 10,000, API: ${what}, first after a start`, value: first, unit: 'ms', goal: GOAL_MS }
    yield { name: `Board of 10,000, API: ${what}`, value: median(later), unit: 'ms', goal: GOAL_MS }
  }

  await app.load('/board', '[data-card]')
  const views = { Todos: '[data-todo]', 'My tasks': '[data-card]', Results: '[data-result]', Agents: '[data-card]' }
  const rounds = await repeat(5, () =>
    Array.fromAsync(Object.entries(views), ([tab, shows]) => app.timeClick(`[role=tab]:has-text("${tab}")`, shows)),
  )
  for (const [index, tab] of Object.keys(views).entries()) {
    yield timed(
      `Board of 10,000, on screen: ${tab}`,
      rounds.flatMap((round) => round[index] ?? []),
      GOAL_MS,
    )
  }
}
