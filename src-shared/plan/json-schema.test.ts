import fs from 'node:fs'
import { Ajv } from 'ajv'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { checkPlan } from './check.ts'
import { FIELDS } from './fields.ts'
import { planJsonSchema } from './json-schema.ts'
import { TASK_KINDS } from './plan.ts'
import { KNOWN_KEYS } from './schema.ts'

const isValid = new Ajv({ strict: false }).compile(planJsonSchema())
const keys = (owner: object): string[] => Object.keys(owner).toSorted()

test('the published file is current', async () => {
  await expect(`${JSON.stringify(planJsonSchema(), undefined, 2)}\n`).toMatchFileSnapshot(
    '../../resources/plan.schema.json',
  )
})

test('the field table has just the keys that the engine reads', () => {
  expect(keys(FIELDS.tasks)).toEqual(KNOWN_KEYS.tasks.toSorted())
  expect(keys(FIELDS.members)).toEqual(KNOWN_KEYS.members.toSorted())
  expect(keys({ ...FIELDS.plan, members: [], tasks: [] })).toEqual(KNOWN_KEYS.plan.toSorted())
})

test('the demo’s plan is valid', () => {
  expect(isValid(parse(fs.readFileSync('resources/demo/plan.yaml', 'utf8')))).toBe(true)
})

test.each([...TASK_KINDS, 'chore'])('it agrees with the engine on which keys a task of kind %s needs', (kind) => {
  const terms = { title: 'T', objective: 'O', acceptance: 'A', inScope: ['src'], verify: 'true' }
  const whole = { id: 2, kind, ...terms, ...(kind === 'review' && { reviews: [1] }) }
  const approval = { id: 3, title: 'Go', kind: 'approval', dependsOn: 2 }
  const withoutEach = Object.keys(whole)
    .filter((key) => key !== 'kind')
    .map((key) => Object.fromEntries(Object.entries(whole).filter(([other]) => other !== key)))
  for (const task of [whole, { ...whole, dependsOm: [1] }, ...withoutEach]) {
    const plan = {
      goal: 'G',
      members: [{ name: 'ana' }, { name: 'bo' }],
      tasks: [{ id: 1, title: 'First' }, task, ...(kind === 'plan' ? [approval] : [])],
    }
    expect(isValid(plan), JSON.stringify(task)).toBe(checkPlan(plan).faults.length === 0)
  }
})
