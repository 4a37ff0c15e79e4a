import { expect, test } from 'vitest'
import {
  addLink,
  completePlan,
  cycleThrough,
  excerpt,
  insert,
  removeLink,
  removeMember,
  removeTasks,
  renameMember,
  renameTask,
  withTerms,
  withUniqueNames,
} from './edits.ts'
import type { Plan } from './plan.ts'

const plan = completePlan({
  members: [{ name: 'ana' }, { name: 'rex' }],
  tasks: [
    { id: 'a' },
    { id: 'b', dependsOn: 'a', member: 'ana' },
    { id: 'check', kind: 'review', reviews: 'b', member: 'rex' },
  ],
})
const wiring = ({ tasks }: Plan): string[] =>
  tasks.map(({ id, dependsOn, reviews }) =>
    [id, ...dependsOn.map((other) => (reviews.includes(other) ? `?${other}` : other))].join(' '),
  )

test('references follow a renamed task, and leave with a removed one', () => {
  expect(wiring(renameTask(plan, 'b', 'build'))).toEqual(['a', 'build a', 'check ?build'])
  expect(wiring(removeTasks(plan, new Set(['b'])))).toEqual(['a', 'check'])
  expect(renameTask(plan, 'b', 'build').tasks[0]).toBe(plan.tasks[0])
})

test('tasks follow a renamed member, and are freed by a removed one', () => {
  expect(renameMember(plan, 'ana', 'eve').tasks.map(({ member }) => member)).toEqual([undefined, 'eve', 'rex'])
  expect(removeMember(plan, 'ana').tasks.map(({ member }) => member)).toEqual([undefined, undefined, 'rex'])
})

test('a review waits for what it reviews, and only a review reviews', () => {
  const unlinked = removeLink(plan, { from: 'b', to: 'check' })
  expect(unlinked.tasks[2]?.reviews).toEqual([])
  expect(wiring(addLink(unlinked, { from: 'a', to: 'check' })).at(-1)).toBe('check ?a')
  expect(wiring(addLink(plan, { from: 'a', to: 'check' })).at(-1)).toBe('check ?b a')
  expect(wiring(withTerms(plan, 'check', { kind: 'work' })).at(-1)).toBe('check b')
})

test('a link that would close a cycle names the tasks along it', () => {
  expect(cycleThrough(plan, { from: 'check', to: 'a' })).toEqual(['a', 'b', 'check'])
  expect(cycleThrough(plan, { from: 'a', to: 'a' })).toEqual(['a'])
  expect(cycleThrough(plan, { from: 'a', to: 'check' })).toBeUndefined()
})

test('copies link to each other, and bring their members to another plan', () => {
  const copied = excerpt(plan, new Set(['b', 'check']))
  expect(wiring(insert(plan, copied)).slice(3)).toEqual(['b-2 a', 'check-2 ?b-2'])
  const elsewhere = insert(completePlan({ members: [{ name: 'ana' }] }), copied)
  expect([wiring(elsewhere), elsewhere.members.length]).toEqual([['b', 'check ?b'], 2])
})

test('a repeated id gets a number that no other task has', () => {
  const repeated = completePlan({ tasks: [{ id: 'a' }, { id: 'a' }, { id: 'a-2' }, { id: 'a' }] })
  expect(wiring(withUniqueNames(repeated))).toEqual(['a', 'a-3', 'a-2', 'a-4'])
})
