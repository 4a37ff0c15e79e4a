import { beforeEach, expect, it } from 'vitest'
import { completePlan } from '#shared/plan/edits.ts'
import type { Contract } from '#shared/plan/plan.ts'
import type { Attempt, Run, Task } from '#shared/run/run.ts'
import { newRun } from '../../../src-main/runs/rules/staging.ts'
import { connect, putBack, removeTasks, rename, typeInto } from './commands.ts'
import { examine } from './findings.ts'
import { baseOf, followRun, redo, resolveConflicts, undo } from './history.ts'
import { CLOSED, editor, update } from './store.ts'

const plan = completePlan({
  goal: 'Goal',
  members: [{ name: 'ana' }, { name: 'bo' }],
  tasks: ['a', 'b'].map((id) => ({ id, title: id, member: 'ana' })),
})
const run = newRun(plan, { id: 'r', dsh: 'user', workspace: '/', base: { branch: 'main', commit: 'c' }, now: 0 })
const attempt = { member: 'ana', handIns: [] } as Partial<Attempt> as Attempt

const withB = (changes: Partial<Task>, planRevision = 0): Run => ({
  ...run,
  planRevision,
  tasks: run.tasks.map((task) => (task.id === 'b' ? { ...task, ...changes } : task)),
})
const b = (): Contract | undefined => editor().plan.tasks.find(({ id }) => id === 'b')
const type = (key: string, text: string): void => typeInto({ part: 'tasks', name: 'b', key }, text)
const faults = (): string[] => examine({ ...editor(), rules: {} }).faults.map(({ message }) => message.key)

beforeEach(() => update({ ...CLOSED, run, base: baseOf(run), plan: baseOf(run).plan }, true))

it('undoes a burst of typing as one step, and another field as another', () => {
  for (const text of ['o', 'on', 'one']) type('objective', text)
  type('description', 'two')
  undo()
  expect(b()).toMatchObject({ objective: 'one', description: undefined })
  undo()
  expect([b()?.objective, editor().past]).toEqual([undefined, []])
})

it('puts back only the wiring of a task that started under the edit', () => {
  connect({ from: 'a', to: 'b' })
  type('objective', 'Kept')
  followRun(withB({ state: 'running', attempt }))
  expect(faults()).toEqual(['plan.startedRewired'])
  putBack('b')
  expect([b()?.dependsOn, b()?.objective, faults()]).toEqual([[], 'Kept', []])
})

it('brings back a removed task that has started, and then will not remove it', () => {
  removeTasks(new Set(['b']))
  followRun(withB({ state: 'running', attempt }))
  expect(faults()).toEqual(['plan.startedRemoved'])
  putBack('b')
  removeTasks(new Set(['a', 'b']))
  expect([editor().plan.tasks.map(({ id }) => id), faults()]).toEqual([['b'], []])
})

it('renames a member everywhere but on the tasks that have ended', () => {
  followRun(withB({ state: 'completed', attempt }))
  rename({ part: 'members', name: 'ana' }, 'eve')
  expect([editor().plan.tasks.map(({ member }) => member), faults()]).toEqual([['eve', 'ana'], []])
})

it('asks again when redoing an edit would overwrite what another editor has done since', () => {
  type('title', 'Mine')
  undo()
  followRun(withB({ title: 'Theirs' }, 1))
  expect([b()?.title, editor().conflicts]).toEqual(['Theirs', []])
  redo()
  expect(editor().conflicts).toEqual([{ part: 'tasks', name: 'b', key: 'title' }])
  resolveConflicts(editor().conflicts, 'theirs')
  expect([b()?.title, editor().conflicts]).toEqual(['Theirs', []])
})
