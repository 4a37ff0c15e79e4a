// What is mirrored from DSH's home, and how everything is kept up to date.
import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createTranslator } from '#shared/i18n/translate.ts'
import { sortGraph } from '#shared/plan/graph.ts'
import { journal, teamRow, workspace } from '../../e2e/support/plugin-files.ts'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { appendLog, asked, frameOf, header, titled } from '../../e2e/support/session-logs.ts'
import { LogFile } from '../conversations/log-file.ts'
import { boardOf, withLiveness } from './board.ts'
import { readBots } from './bots.ts'
import { LiveMirrors } from './live-mirrors.ts'
import { LogScout } from './log-scout.ts'
import { readMirror } from './read-mirror.ts'
import { readTasks } from './tasks.ts'
import { partIn, remainingPlan } from './to-plan.ts'

const english = createTranslator('en')
const TEAM = '.teams-x/maps/team.json'
const team = (status) => ({ members: [{ name: 'Ida', id: 's-ida' }], tasks: [{ id: 't1', status, assignee: 'ida' }] })
const runIn = async (files) => (await readMirror(workspace(files))).runs[0]!
const botsIn = async (files) => (await readBots(workspace(files))).runs[0]!

describe('cs-bots', () => {
  const files = {
    'cs-bots/roster.jsonl': journal([
      { id: 'bot-1', name: '小艾', sessionId: 's-ai', cwd: '/shop', state: 'idle' },
      { id: 'bot-2', name: 'bo', cwd: '/blog', state: 'retired' },
    ]),
    'cs-bots/board.jsonl': journal([
      { id: 't-1', subject: 'Old', status: 'completed', archivedAt: 5 },
      { id: 't-2', subject: 'Cart', status: 'in_progress', ownerId: 's-ai', blockedBy: ['t-1'], writeScopes: ['src'] },
      { id: 't-2', rev: 1, subject: 'A late, older revision', status: 'pending' },
      { id: 't-3', subject: 'Post', status: 'pending', assignee: 'bot-2', blockedBy: ['t-2', 't-9'] },
      { id: 't-4', subject: 'Mine', status: 'completed', ownerId: 'ui', acceptance: { by: 'ui', result: 'pass' } },
      { id: 't-5', subject: 'Gone', status: 'deleted' },
    ]),
    'cs-bots/board.snap.json': { tasks: [{ id: 'stale' }] },
    'cs-bots/cycle.snap.json': { entries: [{ id: 'c-1', taskId: 't-2', objective: 'Faster', phase: 'doing' }] },
  }

  test('the journals are replayed, a snapshot stands in for a missing one, and owners are joined to bots', async () => {
    const run = await botsIn(files)
    expect(run).toMatchObject({
      members: [
        { name: '小艾', session: 's-ai' },
        { name: 'bo', session: 'bot-2', removed: true },
      ],
      tasks: [
        { title: 'Cart', state: 'running', owner: '小艾', sessions: ['s-ai'], dependsOn: [], inScope: ['src'] },
        { id: 't-3', owner: 'bo', workspace: '/blog' },
        { id: 't-4', owner: undefined, sessions: [], verdict: 'pass', acceptance: [] },
      ],
      cycles: [{ id: 'c-1', task: 't-2', phase: 'doing', closed: false }],
    })
    expect(run.problems.map(({ key }) => key)).toEqual(['mirror.task.noOwner', 'mirror.task.dangling'])
  })

  test('a BOM, CRLF and blank lines change nothing, and a bad line hides nothing', async () => {
    const board = files['cs-bots/board.jsonl']
    const saved = await botsIn({ ...files, 'cs-bots/board.jsonl': `\uFEFF${board.replaceAll('\n', '\r\n\r\n')}` })
    expect(saved).toEqual(await botsIn(files))
    const spoilt = await botsIn({ ...files, 'cs-bots/board.jsonl': `{"rev\n${board}` })
    expect([spoilt.tasks, spoilt.problems[0]?.key]).toEqual([saved.tasks, 'mirror.file.lines'])
  })

  test('a failure is told by its report, and an assignee by the name of a present bot in any case', async () => {
    const { tasks } = await botsIn({
      'cs-bots/roster.jsonl': journal([
        { id: 'bot-1', name: 'Bo', state: 'idle' },
        { id: 'bot-2', name: 'bo', state: 'retired' },
      ]),
      'cs-bots/board.jsonl': journal([
        {
          id: 't-1',
          status: 'blocked',
          assignee: 'bo',
          latestReport: { state: 'failed', attention: { question: '?' } },
        },
        { id: 't-2', rev: undefined, status: 'blocked', assignee: '张三', latestReport: { state: 'blocked' } },
      ]),
    })
    expect(tasks).toMatchObject([
      { state: 'failed', owner: 'Bo', sessions: ['bot-1'], notes: { attention: '?' } },
      { state: 'blocked', owner: '张三', sessions: [] },
    ])
  })

  test('however a journal grows or is rewritten, a follower reads what a first reader does', async () => {
    const whole = Buffer.from(`\uFEFF{"rev\n${files['cs-bots/board.jsonl'].replace('Cart', '购物车')}bad\n`)
    const ends = [...whole.keys()].filter((at) => whole[at - 1] === 0x0a).concat(whole.length)
    const cut = fc.oneof(fc.nat(whole.length), fc.constantFrom(...ends))
    const home = scratchFolder()
    const property = fc.asyncProperty(fc.array(fc.tuple(cut, fc.boolean())), async (versions) => {
      const follower = { follow() {}, lastGood: new Map() }
      for (const [end, isEdited] of versions) {
        const bytes = Buffer.from(whole.subarray(0, end))
        if (isEdited && bytes.includes('Post')) bytes.write('Pest', bytes.indexOf('Post'))
        workspace({ 'cs-bots/board.jsonl': bytes }, home)
        expect(await readBots(home, follower)).toEqual(await readBots(home))
      }
    })
    await fc.assert(property, { seed: 6, numRuns: 20 })
  })

  test('the board is continued one workspace at a time', async () => {
    const run = await botsIn(files)
    expect(boardOf(run, undefined, []).continuesIn).toEqual(['/shop', '/blog'])
    expect(remainingPlan(partIn(run, '/blog'), english).plan.tasks).toMatchObject([{ id: 't-3', dependsOn: [] }])
  })
})

describe('DSH’s own teams', () => {
  const rows = [
    titled('Tidy up'),
    teamRow('lead', 'member', { id: 's-rex', name: 'rex', description: 'Cleans', phase: 'active' }),
    teamRow('lead', 'task', { id: 'task-1', subject: 'Sweep', status: 'pending' }),
    teamRow('lead', 'task', {
      id: 'task-2',
      subject: 'Mop',
      status: 'pending',
      blockedBy: ['task-1'],
      ownerId: 'lead',
    }),
    teamRow('lead', 'task', { id: 'task-1', subject: 'Sweep', status: 'in_progress', ownerId: 's-rex' }),
    teamRow('lead', 'task', { id: 'task-3', subject: 'Dust', status: 'deleted' }),
    teamRow('lead', 'task', { id: 'task-4', subject: 'Air', status: 'completed', ownerId: 'unlisted' }),
  ]

  test('the board is read from the lead’s log, and not from a fork of it or past a torn end', async () => {
    const home = scratchFolder()
    appendLog(home, 'lead', [header('lead'), ...rows])
    appendLog(home, 'lead', frameOf([teamRow('lead', 'task', { id: 'torn' })]).subarray(0, 20))
    appendLog(home, 'fork', [header('fork'), ...rows])
    appendLog(home, 'junk', Buffer.from('not a log\n'))
    const { teams, workspaces } = await new LogScout(home, scratchFolder()).look()
    expect(workspaces).toEqual(['/shop'])
    expect(teams).toMatchObject([
      {
        goal: 'Tidy up',
        workspace: '/shop',
        members: [{ name: 'rex', role: 'Cleans' }, { name: 'unlisted' }],
        tasks: [
          { id: 'task-1', state: 'running', owner: 'rex', sessions: ['s-rex'] },
          { id: 'task-2', owner: 'captain', dependsOn: ['task-1'] },
          { id: 'task-4' },
        ],
        problems: [],
      },
    ])
    expect(remainingPlan(teams[0]!, english).plan.tasks).toMatchObject([{ member: 'rex' }, { dependsOn: ['task-1'] }])
  })

  test('a log is read in parts and then from where it stopped, and the newest log comes first', async () => {
    const home = scratchFolder()
    fs.utimesSync(appendLog(home, 'old', [header('old')]), 1, 1)
    const plain = (some) => Buffer.from(some.map((row) => `${JSON.stringify(row)}\n`).join(''))
    appendLog(home, 'lead', plain([header('lead'), asked('x'.repeat(600_000)), ...rows]), 'session.jsonl')
    const scout = new LogScout(home, scratchFolder())
    expect(await scout.look({ budgetMs: 0 })).toMatchObject({ pending: 1, teams: [{ state: 'running' }] })
    const file = appendLog(home, 'lead', plain([titled('Renamed')]), 'session.jsonl')
    const { pending, teams } = await scout.look({ changed: new Set([path.dirname(file)]) })
    expect([pending, teams[0]?.goal, teams[0]?.tasks.length]).toEqual([0, 'Renamed', 3])
  })

  test('our own members’ logs are neither read nor watched', async () => {
    const home = scratchFolder()
    appendLog(home, 'control-room-1', [header('control-room-1')])
    const follow = vi.fn()
    expect((await new LogScout(home, scratchFolder()).look({ follow })).workspaces).toEqual([])
    expect(follow.mock.calls).toEqual([[path.join(home, 'sessions')]])
  })

  test('a second start reads no unchanged log, and a rewritten log is read anew', async () => {
    const [home, data] = [scratchFolder(), scratchFolder()]
    const file = appendLog(home, 'lead', [header('lead'), ...rows])
    const first = await new LogScout(home, data).look()
    using reads = vi.spyOn(LogFile.prototype, 'readNewLines')
    expect(await new LogScout(home, data).look()).toEqual(first)
    expect(reads).not.toHaveBeenCalled()
    fs.writeFileSync(file, frameOf([header('lead'), asked('No team')]))
    expect((await new LogScout(home, data).look()).teams).toEqual([])
  })
})

describe('liveness', () => {
  test('a running task is doubted only when its session is known, and known not to run', async () => {
    const doubts = (run, running) => withLiveness(run, running).problems.map(english.say)
    const run = await runIn({ [TEAM]: team('in_progress') })
    expect(doubts(run, new Set())).toEqual(['t1 is marked as running, but its session is not running in DSH.'])
    expect(doubts(run, new Set(['s-ida']))).toEqual([])
    expect(doubts(run, undefined)).toEqual([])
    expect(doubts(await runIn({ [TEAM]: { ...team('in_progress'), members: ['ida'] } }), new Set())).toEqual([])
  })

  test('a team whose last task failed has failed', async () => {
    expect((await runIn({ [TEAM]: team('failed') })).state).toBe('failed')
  })

  test('whatever the tasks say, each gets a card of its own, in a graph that can be laid out', async () => {
    const run = await runIn({ [TEAM]: team('pending') })
    const id = fc.constantFrom('a', 'b', 'c', 'a (2)', 'a (3)', 'd')
    const property = fc.property(fc.array(fc.record({ id, dependsOn: fc.array(id) })), (written) => {
      const { cards } = boardOf({ ...run, tasks: readTasks(written, []) }, undefined, [])
      const { order } = sortGraph(cards.map(({ key, after }) => ({ id: key, dependsOn: after })))
      expect(new Set(order.map((node) => node.id)).size).toBe(written.length)
    })
    void fc.assert(property, { seed: 6 })
  })
})

describe('following', () => {
  function follow(added: string[] = []) {
    const [home, onChange] = [path.join(scratchFolder(), 'not-yet'), vi.fn()]
    const options = { home, dataFolder: scratchFolder(), workspaces: () => added, running: () => undefined, onChange }
    const mirrors = new LiveMirrors(options)
    onTestFinished(() => mirrors.close())
    const runs = async () =>
      (await mirrors.list()).runs.map(({ source, state, counts }) => `${source} ${state} ${counts.problems}`).toSorted()
    return { home, onChange, mirrors, shows: (wanted) => expect.poll(runs, { timeout: 10_000 }).toEqual(wanted) }
  }

  test('a run comes, keeps its tasks while its file is torn, goes, and comes back', async () => {
    const root = scratchFolder()
    const { shows, onChange, mirrors } = follow([root])
    await shows([])
    workspace({ [TEAM]: team('pending') }, root)
    await shows(['teams-x running 0'])
    expect(onChange).toHaveBeenLastCalledWith([(await mirrors.list()).runs[0]?.key])
    workspace({ [TEAM]: '{"tasks": [' }, root)
    await shows(['teams-x running 1'])
    fs.rmSync(path.join(root, '.teams-x'), { recursive: true })
    workspace({ [TEAM]: team('pending') }, root)
    await shows(['teams-x running 0'])
    workspace({ [TEAM]: team('completed') }, root)
    await shows(['teams-x finished 0'])
    fs.rmSync(path.join(root, '.teams-x'), { recursive: true })
    await shows([])
  })

  test('a DSH home that appears later leads to its bots, its teams and the workspaces of its sessions', async () => {
    const { home, shows, mirrors } = follow()
    await shows([])
    appendLog(home, 'lead', [header('lead', { cwd: workspace({ [TEAM]: team('completed') }) })])
    appendLog(home, 'lost', [header('lost', { cwd: '/no/such/folder' })])
    await shows(['teams-x finished 0'])
    appendLog(home, 'lead', [teamRow('lead', 'task', { id: 'task-1' })])
    workspace({ 'cs-bots/board.jsonl': journal([{ id: 't-1', status: 'completed' }]) }, home)
    await shows(['cs-bots finished 0', 'dsh running 0', 'teams-x finished 0'])
    expect(await mirrors.list()).toMatchObject({ problems: [], pending: 0 })
  })
})
