import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { checkPlan } from './check.ts'
import { completePlan } from './edits.ts'
import { planToJson, planToYaml } from './export.ts'
import { planToMermaid } from './mermaid.ts'
import { parsePlan } from './parse.ts'

const TRAPS = [
  ...'null ~ true 1.10 0x1F << * ** ! !! & # : - ? | > % @ ` " \' \\ [ ] { } , --- ... end --> %%{init}%% $$ <b> #35;'.split(
    ' ',
  ),
  ...' |  |\n|\n\n|\r|\r\n|\t|\0|\u0085|\u00A0|\u2028|\uFEFF|\uD800|项目|a'.split('|'),
]
const text = fc
  .array(fc.oneof(fc.constantFrom(...TRAPS), fc.string({ unit: 'binary', maxLength: 3 })), {
    minLength: 1,
    maxLength: 8,
  })
  .map((pieces) => pieces.join(''))
const texts = fc.array(text, { maxLength: 3 })
const coordinate = fc.integer({ min: -9999, max: 9999 })
const soundPlans = fc
  .record({
    goal: text,
    prepare: texts,
    members: fc.tuple(fc.record({ name: text, role: text, instructions: text, keepContext: fc.boolean() })),
    tasks: fc.array(
      fc.record(
        {
          id: text,
          title: text,
          description: text,
          acceptance: texts,
          inScope: texts,
          verify: texts,
          needsAcceptance: fc.boolean(),
          position: fc.record({ x: coordinate, y: coordinate }),
        },
        { requiredKeys: ['id', 'title'] },
      ),
      { minLength: 1, maxLength: 2 },
    ),
  })
  .map((plan) => ({
    ...plan,
    tasks: plan.tasks.map((task, index) => ({ ...task, dependsOn: plan.tasks[index - 1]?.id })),
  }))
  // Twice, since a pattern may have to be tidied again once it has lost a slash.
  .map((plan) => checkPlan(checkPlan(plan).plan))
  .filter(({ plan, faults }) => faults.length === 0 && JSON.stringify(checkPlan(plan).plan) === JSON.stringify(plan))
  .map(({ plan }) => plan)

test.each([planToYaml, planToJson])('%o writes what reads back as the same plan, whatever its text', async (write) => {
  await fc.assert(
    fc.property(soundPlans, (plan) => void expect(parsePlan(write(plan))).toEqual(plan)),
    { seed: 7, numRuns: 500 },
  )
})

const small = completePlan({
  goal: 'Add login',
  members: [{ name: 'ana' }],
  tasks: [
    { id: 'api', title: 'Endpoint', member: 'ana', inScope: '**/*.ts', description: 'One\nTwo' },
    { id: 'end', title: 'Check', kind: 'review', reviews: 'api', position: { x: 1, y: 2 } },
  ],
})

test('YAML leaves out what is empty, and keeps keys that a later version adds', () => {
  const later = { ...small, budget: 5 }
  expect(planToYaml(later)).toBe(`goal: Add login
budget: 5
members:
  - {name: ana, role: engineer}
tasks:
  - id: api
    title: Endpoint
    member: ana
    description: |-
      One
      Two
    inScope: ["**/*.ts"]
  - id: end
    title: Check
    kind: review
    dependsOn: [api]
    reviews: [api]
    position: {x: 1, y: 2}
`)
})

test('Mermaid shows tasks, their members and what is reviewed', () => {
  expect(planToMermaid(small)).toBe('flowchart LR\n  t1["Endpoint<br>ana"]\n  t2["Check"]\n  t1 -.-> t2\n')
})

test('in Mermaid, any title is only words and character codes, and decodes to itself', async () => {
  await fc.assert(
    fc.property(text.filter(Boolean), (title) => {
      const chart = planToMermaid({ tasks: small.tasks.slice(1).map((task) => ({ ...task, title })) })
      const label = /^flowchart LR\n {2}t1\["((?:[\p{L}\p{M}\p{N} ,]|#\d+;)+)"\]\n$/u.exec(chart)?.[1]
      expect(label?.replace(/#(\d+);/g, (_, code: string) => String.fromCodePoint(Number(code)))).toBe(title)
    }),
    { seed: 7, numRuns: 500 },
  )
})
