import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { createTranslator } from '#shared/i18n/translate.ts'
import { isStillToDo, MIRROR_LIMITS } from '#shared/mirror.ts'
import { parsePlan } from '#shared/plan/parse.ts'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { findRun, readMirror } from './read-mirror.ts'
import { workspace } from '../../e2e/support/plugin-files.ts'
import { remainingPlan } from './to-plan.ts'

const english = createTranslator('en')
const TEAM = '.teams-x/maps/team.json'

const runsIn = async (files) => (await readMirror(workspace(files))).runs
const runIn = async (files) => (await runsIn(files))[0]!
const kindsOf = (run) => run.problems.map(({ key }) => key.replace('mirror.', ''))
const planOf = async (files) => parsePlan(remainingPlan(await runIn(files), english).yaml)
const team = (tasks, more = {}) => ({ id: 'maps', members: [{ name: 'ida', status: 'idle' }], tasks, ...more })
const expert = (tasks, state = {}) => ({
  'team/atlas/STATE.json': { runId: 'atlas', status: 'running', phase: 'implement', ...state },
  'team/atlas/TASKS.json': tasks,
})

describe('reading', () => {
  test('live and archived runs are found, and other folders are passed over', async () => {
    const runs = await runsIn({
      [TEAM]: team([]),
      '.teams-x/archive/maps/team.json': team([]),
      '.teams-x/.hidden/team.json': team([]),
      '.teams-x/maps.tmp-4/team.json': team([]),
      '.teams-x/index.json': {},
      '.agent-teams/maps/team.json': team([]),
      'team/fresh/ROSTER.json': { runId: 'fresh' },
      'team/football/STATE.json': { score: 3 },
    })
    expect(runs.map((run) => [run.folder, run.archived, run.problems])).toEqual([
      ['.teams-x/maps', false, []],
      ['.teams-x/archive/maps', true, []],
      ['.agent-teams/maps', false, []],
      ['team/fresh', false, []],
    ])
    expect(findRun(runs.slice(0, 2), 'MAPS')).toBe(runs[0])
    expect(findRun(runs, '.\\.teams-x\\archive\\maps\\')).toBe(runs[1])
    expect(() => findRun(runs, 'maps')).toThrow(/ambiguous/)
  })

  test('a file as really saved reads like a clean one', async () => {
    const clean = [
      { id: '1', title: '画地图', status: 'completed' },
      { id: 'B', title: '印刷', dependsOn: ['1'] },
      { id: '1.10', dependsOn: ['B', '1'] },
    ]
    const saved =
      '\uFEFF\r\n{"Tasks":[{"ID":1,"Title":" 画地图 ","Status":"DONE"},\r\n\r\n' +
      '{"id":"B","title":"印刷","depends_on":1,"status":null},{"id":1.10,"dependsOn":"b, 1"}]}\r\n'
    const { 'team/atlas/STATE.json': state } = expert([])
    expect(await runIn({ 'team/atlas/state.json': state, 'team/atlas/Tasks.JSON': saved })).toEqual(
      await runIn(expert(clean)),
    )
  })

  test('a fence, comments and trailing commas are read past, with a problem', async () => {
    const run = await runIn(expert('```json\n// Board\n[{"id": "a", /* x */ "title": "See \\"//b\\", ]",},]\n```'))
    expect([run.tasks[0]?.title, kindsOf(run)]).toEqual(['See "//b", ]', ['file.notStrict']])
  })

  test('a missing title is the objective, the start of the spec, or the id', async () => {
    const { tasks } = await runIn(expert([{ id: 'a', objective: 'Aim' }, { id: 'b', spec: 'One\nTwo' }, { id: 'c' }]))
    expect(tasks.map((task) => task.title)).toEqual(['Aim', 'One', 'c'])
  })

  test('contradictions are listed, and every task is still shown', async () => {
    const tasks = [
      { id: 'a', dependsOn: ['b'], status: 'in_progress', owner: 'ghost' },
      { id: 'b', dependsOn: ['a', 'gone'] },
      { id: 'b', status: 'Napping' },
      { title: 'Nameless' },
    ]
    const run = await runIn(expert(tasks, { status: 'done' }))
    expect(run.tasks.map(({ id, state }) => `${id} ${state}`)).toEqual([
      'a running',
      'b pending',
      'b Napping',
      '#4 pending',
    ])
    expect(kindsOf(run).toSorted()).toEqual(
      ['cycle', 'dangling', 'early', 'noId', 'noOwner', 'repeated', 'runningAfterEnd', 'unknownState'].map(
        (key) => `task.${key}`,
      ),
    )
  })

  test('a role with a suffix, or one in the roster alone, can own a task', async () => {
    const tasks = ['ui', 'qa'].map((owner) => ({ id: owner, owner, status: 'claimed' }))
    const roster = { runId: 'atlas', members: { qa: 'cc-dd' } }
    const run = await runIn({ ...expert(tasks, { members: ['aa-bb:ui-U1:idle'] }), 'team/atlas/ROSTER.json': roster })
    expect([run.members.map((member) => member.session), run.problems]).toEqual([['aa-bb', 'cc-dd'], []])
  })

  test.each([
    [
      'design',
      '- [09:00:00] phase:started — 进入 review\r\n<!--\n- [09:00:00] phase:test\n-->',
      [],
      ['run.phaseBehindLog'],
    ],
    ['方案确认', '- [09:00:00] phase:plan-approval — ok', [], []],
    ['design', '', [{ id: 'a', kind: 'Implementation', status: 'done' }], ['run.phaseBehindTasks']],
    ['dreaming', '', [], ['run.unknownPhase']],
  ])('the phase %s is held against the log and the tasks', async (phase, log, tasks, problems) => {
    expect(kindsOf(await runIn({ ...expert(tasks, { phase }), 'team/atlas/RUN.log.md': log }))).toEqual(problems)
  })

  test('bad lines are counted, and the good ones are used', async () => {
    const inbox = '\uFEFF{"id":1}\r\n\r\noops\r\n{"id":2,"readAt":5}\r\n{"id":'
    const run = await runIn({ [TEAM]: team([]), '.teams-x/maps/inbox/ida.jsonl': inbox })
    expect([run.unreadMessages, kindsOf(run)]).toEqual([1, ['file.lastLine', 'file.lines']])
  })

  test.skipIf(process.platform === 'win32')('a bad file is a problem of its own run alone', async () => {
    const root = workspace({
      '.teams-x/a/team.json': '{"tasks": [',
      '.teams-x/b/team.json/inner': '',
      '.teams-x/c/team.json': '',
      '.teams-x/d/other': '',
      '.teams-x/e/team.json': Buffer.from('\uFEFF{}', 'utf16le'),
      '.teams-x/f/team.json': 'null',
      [TEAM]: team([{ id: 't1' }]),
      'team/torn/STATE.json': '{"runI',
    })
    fs.truncateSync(path.join(root, '.teams-x/c/team.json'), MIRROR_LIMITS.fileMegabytes * 2 ** 20 + 1)
    execFileSync('mkfifo', [path.join(root, '.teams-x/d/team.json')])
    const { runs } = await readMirror(root)
    expect(Object.fromEntries(runs.map((run) => [run.id, kindsOf(run).join()]))).toEqual({
      a: 'file.torn',
      b: 'file.irregular',
      c: 'file.tooLarge',
      d: 'file.irregular',
      e: 'file.encoding',
      f: 'file.shape',
      maps: '',
      torn: 'file.torn',
    })
  })

  test('a cycle through the most tasks allowed is found', async () => {
    const length = MIRROR_LIMITS.tasks
    const tasks = Array.from({ length }, (_, id) => ({ id, dependsOn: (id + 1) % length }))
    expect(kindsOf(await runIn(expert(tasks)))).toEqual(['task.cycle'])
  })
})

describe('as a plan', () => {
  test('what is finished or missing is dropped, cycles are broken and ids made unique', async () => {
    const { tasks } = await planOf(
      expert([
        { id: 'old', status: 'done' },
        { id: 'a', dependsOn: ['old', 'gone', 'b'], status: 'failed' },
        { id: 'b', dependsOn: ['a'] },
        { id: 'a' },
        { id: 'a-2' },
      ]),
    )
    expect(tasks.map(({ id, dependsOn }) => `${id}<${dependsOn.join()}`)).toEqual(['a<', 'b<a', 'a-3<', 'a-2<'])
  })

  test('a whole contract keeps its kind, and a partial one becomes work that its member may do', async () => {
    const terms = { objective: 'Draw', acceptance: ['Drawn'], inScope: ['maps/'], verify: ['make maps'] }
    const tasks = [
      { id: 't1', kind: 'implementation', assignee: 'Ida', ...terms },
      { id: 't2', kind: 'review', assignee: 'rob', dependencies: ['t1'], objective: 'Look', acceptance: 'Seen' },
      { id: 't3', kind: 'repair', assignee: 'rob' },
    ]
    expect(
      (await planOf({ [TEAM]: team(tasks, { members: [{ name: 'rob', role: 'Reviewer' }] }) })).tasks,
    ).toMatchObject([
      { kind: 'implementation', member: 'Ida', verify: ['make maps'] },
      { kind: 'review', member: 'rob', reviews: ['t1'] },
      { kind: 'work', member: undefined },
    ])
  })

  test('what no key can hold is told in the description, and prose is never a command', async () => {
    const task = {
      id: 'a',
      spec: 'Spec',
      verify: 'Look at it',
      inScope: '../up',
      contract: { port: 81 },
      findings: [{ title: 'Typo' }],
    }
    const [planned] = (await planOf(expert([task]))).tasks
    expect(planned).toMatchObject({ verify: [], inScope: [] })
    expect(planned?.description).toMatch(/^Spec.*\.\.\/up.*Look at it.*Typo.*"port":81/s)
  })

  test('a description past the limit of a plan goes on in the criteria', async () => {
    const [planned] = (await planOf(expert([{ id: 'a', title: 'Long', spec: '图'.repeat(120_000) }]))).tasks
    expect(JSON.stringify(planned).match(/图/g)).toHaveLength(120_000)
  })
})

test('any mangled state yields its run, and a plan that parses', async () => {
  const name = fc.oneof(
    fc.constantFrom(
      'a',
      'A',
      'b',
      'a-2',
      '#1',
      'engineer',
      'reviewer',
      'captain',
      '~',
      '\u0007',
      '\uD800',
      '长'.repeat(600),
      1,
    ),
    fc.string({ unit: 'binary', maxLength: 4 }),
  )
  const mangled = (usual: fc.Arbitrary<unknown>) =>
    fc.oneof({ arbitrary: usual, weight: 6 }, { arbitrary: fc.jsonValue({ maxDepth: 2 }), weight: 1 })
  const some = (shape: Record<string, fc.Arbitrary<unknown>>) =>
    mangled(
      fc.record(Object.fromEntries(Object.entries(shape).map(([key, value]) => [key, mangled(value)])), {
        requiredKeys: [],
      }),
    )
  const names = fc.array(name, { maxLength: 3 })
  const task = some({
    ...Object.fromEntries(['id', 'title', 'owner', 'objective', 'spec'].map((key) => [key, name])),
    ...Object.fromEntries(['dependsOn', 'acceptance', 'inScope', 'verify', 'findings'].map((key) => [key, names])),
    kind: fc.constantFrom('review', 'repair', 'verification', 'design'),
    status: fc.constantFrom('done', 'claimed', 'failed', 'constructor'),
  })
  const state = some({
    id: name,
    goal: name,
    description: name,
    phase: name,
    status: name,
    members: fc.array(some({ name, role: name })),
  })
  const root = scratchFolder()
  await fc.assert(
    fc.asyncProperty(
      state,
      mangled(fc.array(task)),
      fc.option(fc.nat(300), { freq: 2 }),
      async (stored, tasks, cut) => {
        const whole = Object.assign({ runId: 'atlas', tasks }, stored)
        const files = { ...expert(JSON.stringify(tasks).slice(0, cut ?? undefined), whole), [TEAM]: whole }
        const { runs, problems } = await readMirror(workspace(files, root))
        expect([runs.length, problems]).toEqual([2, []])
        for (const run of runs) {
          expect(run.problems.map(english.say).join()).not.toMatch(/mirror\.\w/)
          const left = run.tasks.filter(isStillToDo)
          const planned = left.length > 0 ? parsePlan(remainingPlan(run, english).yaml).tasks : []
          expect(planned).toHaveLength(left.length)
        }
      },
    ),
    { seed: 11, numRuns: 300 },
  )
})
