import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { sortGraph } from '#shared/plan/graph.ts'
import { Refusal } from '#shared/problem.ts'
import { scratchFolder } from '../../../e2e/support/scratch.ts'
import { Engine } from '../../engine/engine.ts'
import { controlTask } from '../../runs/rules/controls.ts'
import { openGate } from '../../runs/rules/decision.ts'

const today = '2030-03-01'

function start(folder: string): Engine {
  const engine = new Engine(folder)
  onTestFinished(() => engine.stop())
  return engine
}

function refusalOf(act: () => unknown): string | undefined {
  try {
    return void act()
  } catch (error) {
    return Refusal.from(error).problems[0].message.key
  }
}

/** Nothing drives its runs, so they stay where a test puts them. */
function setUp() {
  const folder = scratchFolder()
  vi.stubEnv('DSH_HOME', path.join(folder, 'dsh'))
  onTestFinished(() => void vi.unstubAllEnvs())
  const workspace = path.join(folder, 'project')
  fs.mkdirSync(workspace)
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.invalid', ...args], {
      cwd: workspace,
      encoding: 'utf8',
    }).trim()
  git('init', '-b', 'main')
  fs.writeFileSync(path.join(workspace, 'a.txt'), 'a')
  git('add', '.')
  git('commit', '-m', 'First')
  const engine = start(folder)
  const { records, workbench: api } = engine
  const member = records.create('member', { name: 'Mei' }).id
  const add = (title: string, more = {}) => records.create('card', { title, workspace, ...more }).id
  const assign = async (card: string, more = {}) =>
    api.assignCard({ card, member, revision: records.get('card', card).revision, commands: [], modified: [], ...more })
  const stageOf = async (card: string) => (await api.getCard({ card })).row.stage
  return { folder, workspace, git, engine, book: engine.shop.book, records, api, member, add, assign, stageOf }
}

test('clicks at the same moment neither pass the limit nor assign a card twice', async () => {
  const { add, assign, book, api, records } = setUp()
  const cards = ['a', 'b', 'c'].map((title) => add(title))
  const outcomes = await Promise.allSettled([...cards, ...cards].map((card) => assign(card)))
  expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(2)
  expect(book.unsettled().map(({ phase }) => phase)).toEqual(['active', 'active'])

  const left = cards.find((card) => !records.get('card', card).run)
  await expect(assign(left)).rejects.toThrow('board.fault.limit')
  const [{ id: run, origin }] = book.unsettled()
  await api.rejectCard({ card: origin.id, run, note: 'No' })
  expect((await assign(left)).run).toBeDefined()
})

test('an assignment covers only the commands and uncommitted files that were shown', async () => {
  const { add, assign, book, workspace, stageOf } = setUp()
  const card = add('a', { verify: ['true'] })
  await expect(assign(card)).rejects.toThrow('board.fault.outdated')
  fs.writeFileSync(path.join(workspace, 'a.txt'), 'changed')
  await expect(assign(card, { commands: ['true'] })).rejects.toThrow('gate.planModified')
  expect(book.unsettled()).toEqual([])
  await assign(card, { commands: ['true'], modified: ['a.txt'] })
  expect(await stageOf(card)).toBe('working')
})

test('a card in hand keeps its terms, and cannot be deleted', async () => {
  const { add, assign, records } = setUp()
  const { id } = await assign(add('a'))
  expect(() => records.update('card', id, { verify: ['false'] })).toThrow('board.fault.agreed')
  expect(() => records.delete('card', id)).toThrow('board.fault.inHand')
  expect(records.update('card', id, { priority: 'low' }).priority).toBe('low')
})

test('work that was delivered to another branch holds its dependent until it is merged', async () => {
  const { add, assign, book, git, stageOf } = setUp()
  const first = await assign(add('first'))
  const second = add('second', { dependsOn: [first.id] })
  await expect(assign(second)).rejects.toThrow('board.fault.awaits')
  const commit = git('commit-tree', 'HEAD^{tree}', '-p', 'HEAD', '-m', 'Work')
  book.decide(first.run, () => [
    { type: 'run.head-moved', commit },
    { type: 'run.ended', phase: 'delivered', delivered: { branch: 'topic', commit } },
  ])
  await expect(assign(second)).rejects.toThrow('board.fault.outOfSight')
  git('merge', '--ff-only', commit)
  await assign(second)
  expect(await stageOf(second)).toBe('working')
})

test('a skipped task puts its card back, and a delivered card can be reopened', async () => {
  const { add, assign, book, api, stageOf } = setUp()
  const { id: card, run: skipped } = await assign(add('a'))
  book.decide(skipped, controlTask('card', 'skip'))
  await expect.poll(() => stageOf(card)).toBe('queued')

  const { run } = await assign(card)
  await expect(api.reopenCard({ card, run, note: 'More' })).rejects.toThrow('board.fault.noResult')
  book.decide(run, () => [{ type: 'run.ended', phase: 'delivered' }])
  await api.reopenCard({ card, run, note: 'A benchmark' })
  const again = await assign(card)
  expect(again.earlier).toEqual([{ run: skipped }, { run, note: 'A benchmark' }])
  expect(book.get(again.run).tasks[0].description).toContain('A benchmark')
})

test('a run that was staged just before a crash is found by its card', async () => {
  const { add, assign, records, engine, folder } = setUp()
  const card = add('a')
  vi.spyOn(records, 'update').mockImplementationOnce(() => {
    throw new Error('crash')
  })
  await expect(assign(card)).rejects.toThrow('crash')
  const [{ id: run }] = engine.shop.book.unsettled()
  const { card: found, row } = await start(folder).workbench.getCard({ card })
  expect([found.run, row.stage, row.member]).toEqual([run, 'answer', 'Mei'])
})

test('a rejection that a crash cut short keeps its reason, and the next engine ends the run', async () => {
  const { add, assign, api, book, folder } = setUp()
  const { id: card, run } = await assign(add('a'))
  vi.spyOn(book, 'decide').mockImplementation(() => {
    throw new Error('crash')
  })
  await expect(api.rejectCard({ card, run, note: 'Too slow' })).rejects.toThrow('crash')
  const next = start(folder)
  await expect.poll(() => next.shop.book.get(run).phase).toBe('discarded')
  expect(next.records.get('card', card).earlier).toEqual([{ run, note: 'Too slow' }])
})

test('long reasons for rejecting a card do not keep it from being assigned again', async () => {
  const { add, assign, api, book } = setUp()
  const card = add('a', { description: 'The work' })
  for (const word of ['old ', 'new '])
    await api.rejectCard({ card, run: (await assign(card)).run, note: word.repeat(10_000) })
  const { description } = book.get((await assign(card)).run).tasks[0]
  expect([description.slice(0, 8), description.match(/new/g).length]).toEqual(['The work', 10_000])
})

test.each([
  ['answer', 'question'],
  ['blocked', 'blocked'],
  ['failed', 'failed'],
])('a card is at the stage %s while its run has a %s gate, and needs the person', async (stage, kind) => {
  const { add, assign, book, api } = setUp()
  const { run } = await assign(add('a'))
  book.decide(run, (now) => [openGate(now, { kind, task: 'card' })])
  const { columns } = await api.listCards({ today, query: '', most: 9, needsMe: true })
  expect(columns.needs.rows).toMatchObject([{ stage }])
})

test('a card is idle while its run is paused, and still in hand', async () => {
  const { add, assign, book, records, stageOf } = setUp()
  const { id, run } = await assign(add('a'))
  book.decide(run, () => [{ type: 'run.paused', paused: true }])
  expect(await stageOf(id)).toBe('idle')
  expect(() => records.delete('card', id)).toThrow('board.fault.inHand')
})

test('the person has one more card in progress than a member, and waits for dependencies too', () => {
  const { add, records } = setUp()
  const own = { doer: 'person', progress: 'doing' }
  const [first] = ['a', 'b', 'c'].map((title) => add(title, own))
  expect(() => add('d', own)).toThrow('board.fault.ownLimit')
  const later = add('later', { doer: 'person', dependsOn: [first] })
  expect(() => records.update('card', later, { progress: 'done' })).toThrow('board.fault.awaits')
  expect(() => records.delete('card', first)).toThrow('board.fault.hasDependents')
  records.update('card', first, { progress: 'done' })
  expect(records.update('card', later, { progress: 'doing' }).progress).toBe('doing')
})

test('a dependency is refused exactly when it would close a cycle', async () => {
  const { add, records } = setUp()
  const links = fc.array(fc.tuple(fc.nat(4), fc.nat(4)), { maxLength: 12 })
  const holds = (pairs: number[][]) => {
    const ids = [0, 1, 2, 3, 4].map((index) => add(`card ${index}`))
    for (const [from, to] of pairs) {
      const cards = ids.map((id) => records.get('card', id))
      const dependsOn = [...cards[from].dependsOn, ids[to]]
      const link = () => records.update('card', ids[from], { dependsOn })
      const isCycle = sortGraph(cards.with(from, { ...cards[from], dependsOn })).cycles.length > 0
      expect(refusalOf(link)).toBe(isCycle ? 'board.fault.cycle' : undefined)
    }
  }
  await fc.assert(fc.property(links, holds), { seed: 8, numRuns: 25 })
  expect(() => add('a', { dependsOn: ['nothing'] })).toThrow('board.fault.noDependency')
})

test('cards are listed by priority and then due date, a page at a time, and searched in any case or width', async () => {
  const { add, api } = setUp()
  add('Plain')
  add('Late', { due: '2030-02-28', labels: ['API'] })
  add('Today', { due: today })
  add('Urgent', { priority: 'urgent' })
  const titles = async (more: object) => {
    const { total, rows } = (await api.listCards({ today, query: '', most: 3, ...more })).columns.waiting
    return [total, ...rows.map(({ title }) => title)]
  }
  expect(await titles({})).toEqual([4, 'Urgent', 'Late', 'Today'])
  expect(await titles({ needsMe: true })).toEqual([2, 'Urgent', 'Late'])
  expect(await titles({ query: 'ａｐｉ lATe' })).toEqual([1, 'Late'])
  expect(await titles({ workspace: '/elsewhere' })).toEqual([0])
})

test('the smart view orders todos by why they press, and a todo becomes one card', async () => {
  const { records, api, workspace } = setUp()
  const todos = [
    { text: 'daily', track: 'daily', day: today },
    { text: 'past daily', track: 'daily', day: '2030-02-28', isImportant: true },
    { text: 'important\r\nin detail', isImportant: true },
    { text: 'project', track: 'project', workspace },
    { text: 'other project', track: 'project', workspace: '/elsewhere', due: today },
    { text: 'today', due: today },
    { text: 'overdue', track: 'life', due: '2029-12-31' },
    { text: 'done', due: today, state: 'done' },
    { text: 'merely urgent', isUrgent: true },
  ].map((todo) => records.create('todo', todo))
  const next = async () =>
    (await api.listTodos({ today, workspace, track: 'work', most: 9 })).next.map(({ text }) => text)
  expect(await next()).toEqual(['overdue', 'today', 'project', 'important\r\nin detail', 'daily'])

  const card = await api.convertTodo({ todo: todos[2].id })
  expect(card).toMatchObject({ title: 'important', description: 'in detail', priority: 'high', doer: 'person' })
  expect(await api.convertTodo({ todo: todos[2].id })).toEqual(card)
  expect(await next()).toEqual(['overdue', 'today', 'project', 'daily'])
  records.delete('card', card.id)
  expect(records.get('todo', todos[2].id).state).toBe('cancelled')
  expect((await api.convertTodo({ todo: todos[2].id })).id).not.toBe(card.id)
  expect(() => records.create('todo', { text: 'a', track: 'project' })).toThrow('board.fault.todoWorkspace')
  expect(() => records.create('todo', { text: 'a', due: '2030-02-30' })).toThrow('records.invalid')
})
