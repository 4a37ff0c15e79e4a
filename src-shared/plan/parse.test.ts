import { describe, expect, test } from 'vitest'
import { createTranslator } from '../i18n/translate.ts'
import { parsePlan } from './parse.ts'

const { say } = createTranslator('en')

const PLAN = `goal: 添加登录
prepare: npm ci
members:
  - { name: 安娜, role: backend, effort: low }
  - { name: rex, role: reviewer }
tasks:
  - id: 1.10
    title: Login endpoint
    kind: implementation
    member: 安娜
    description: |
      Two
      lines.
    objective: It works
    acceptance: A wrong password gives 401
    inScope: [src/auth]
    verify: [true]
  - { id: check, title: 2027, kind: review, member: rex, reviews: 1.10, objective: Find defects, acceptance: [None] }
`

function faultsIn(text: string) {
  try {
    parsePlan(text)
    return []
  } catch (error) {
    return error.problems.map(({ place, message }) => `${place?.line} ${place?.path}: ${say(message)}`)
  }
}

const planWith = (tasks: object[], more = {}) =>
  JSON.stringify({ goal: 'g', members: [{ name: 'ana' }], tasks, ...more })

test('scalars mean what they say, one string is a list of one, and a review depends on what it reviews', () => {
  const plan = parsePlan(PLAN)
  expect(plan.prepare).toEqual(['npm ci'])
  expect(plan.tasks[0]).toMatchObject({ id: '1.10', verify: ['true'], description: 'Two\nlines.' })
  expect(plan.tasks[1]).toMatchObject({ title: '2027', dependsOn: ['1.10'] })
})

describe('a plan reads the same', () => {
  test.for([
    ['with a BOM', `\uFEFF${PLAN}`],
    ['with CRLF', PLAN.replaceAll('\n', '\r\n')],
    ['with blank lines and document marks', `\n\n---\n${PLAN.replace('tasks:', '\n\ntasks:\n')}\n---\n`],
    [
      'in other letter case',
      PLAN.replace('backend', 'Backend').replace('kind: review', 'kind: REVIEW').replace('member: rex', 'member: Rex'),
    ],
    ['with Windows paths', PLAN.replace('src/auth', '.\\src\\auth\\')],
    ['with empty values', PLAN.replace('    verify:', '    dependsOn:\n    outOfScope: [~, ""]\n    verify:')],
    ['with a pointer to its schema', `$schema: ./plan.schema.json\n${PLAN}`],
    ['as JSON indented with tabs', JSON.stringify(parsePlan(PLAN), null, '\t')],
  ])('%s', ([, text]) => expect(parsePlan(text)).toEqual(parsePlan(PLAN)))
})

test('a name alone stands for a member', () => {
  expect(parsePlan(planWith([{ id: 'a', title: 'A' }], { members: ['ana', 'bo'] })).members).toMatchObject([
    { name: 'ana' },
    { name: 'bo' },
  ])
})

test('every fault is named at once, in the order of the file, with its place', () => {
  const faults = faultsIn(`goal: g
members: [{ name: ana }, { name: ANA }]
tasks:
  - { id: a, title: A, dependsOn: [b], depends_on: [b] }
  - { id: b, title: B, dependsOn: [a, ghost], member: anna }
  - { id: c, kind: implementation, objective: { a: b }, inScope: ../up }
  - just words
`)
  expect(faults).toEqual([
    expect.stringMatching(/^2 members\[1\]\.name: .*duplicate/),
    expect.stringMatching(/^4 tasks\[0\]\.dependsOn: .*a → b → a/),
    expect.stringMatching(/^4 tasks\[0\]\.depends_on: .*“dependsOn”/),
    expect.stringMatching(/^5 tasks\[1\]\.dependsOn\[1\]: .*ghost/),
    expect.stringMatching(/^5 tasks\[1\]\.member: .*Did you mean “ana”/),
    expect.stringMatching(/^6 tasks\[2\]\.title: .*missing/),
    expect.stringMatching(/^6 tasks\[2\]\.acceptance: .*needs/),
    expect.stringMatching(/^6 tasks\[2\]\.verify: .*needs/),
    expect.stringMatching(/^6 tasks\[2\]\.objective: Expected text/),
    expect.stringMatching(/^6 tasks\[2\]\.inScope\[0\]: .*within the repository/),
    expect.stringMatching(/^7 tasks\[3\]: Expected keys/),
  ])
})

test.for([
  ['nothing', '', /not a plan/],
  ['a list', '- a', /not a plan/],
  ['broken syntax', 'goal: [a\ntasks: b', /^2 .*not valid YAML/],
  ['a repeated key', 'goal: a\ngoal: b', /^2 .*unique/],
  ['two documents', `${PLAN}---\ngoal: b`, /second document/],
  ['a negated command, which YAML would invert', PLAN.replace('[true]', '[! grep TODO x]'), /^17 .*quotes/],
  ['a bare glob', PLAN.replace('src/auth', '**/*.ts'), /^16 .*quotes/],
  ['a review by the author', PLAN.replace('member: rex', 'member: 安娜'), /author of the work/],
  ['a task that depends on itself', planWith([{ id: 'a', title: 'A', dependsOn: 'a' }]), /a → a/],
  ['a role that nobody has', planWith([{ id: 'a', title: 'A', role: 'qa' }]), /role “qa”/],
  ['a prototype key', '{"__proto__": {"goal": "g"}, "constructor": 1}', /Unknown key “constructor”/],
  ['201 tasks', planWith(Array.from({ length: 201 }, (_, id) => ({ id, title: 't' }))), /tasks: .*limit is 200/],
  [
    '33 members',
    planWith([], { members: Array.from({ length: 33 }, (_, name) => ({ name })) }),
    /members: .*limit is 32/,
  ],
  ['too much text', '#'.repeat(2_000_001), /larger than 2 MB/],
])('%s is refused', ([, text, cause]) => expect(faultsIn(text)).toContainEqual(expect.stringMatching(cause)))

test('aliases may be shared by every task, but not multiply without end', () => {
  const tasks = Array.from({ length: 199 }, (_, i) => `  - { id: t${i}, title: t, verify: *checks }`)
  const shared = `goal: g\nmembers: { name: ana }\ntasks:\n  - { id: a, title: a, verify: &checks [x] }\n${tasks.join('\n')}`
  expect(parsePlan(shared).tasks.at(-1)?.verify).toEqual(['x'])
  const levels = Array.from({ length: 9 }, (_, i) => `k${i + 1}: &k${i + 1} [${`*k${i}, `.repeat(9)}]`)
  expect(faultsIn(['k0: &k0 x', ...levels].join('\n'))).toEqual([expect.stringContaining('alias')])
})

test('a plan in the fence that a chat put around it reads the same, and its lines stay true', () => {
  const plan = 'goal: Greet\nmembers: [ana]\ntasks: [{ id: a, title: A }]\n'
  expect(parsePlan(`\`\`\`yaml\r\n${plan}\`\`\`\n`)).toEqual(parsePlan(plan))
  expect(() => parsePlan(`\`\`\`\n${plan}gaol: x\n\`\`\``)).toThrow('"line":5')
})

test.each([
  ['tab', 'goal: x\nmembers:\n\t- ana\n', 3],
  ['comment', '// Mine\n{\n\t"goal": "x"\n}', 1],
  ['colon', 'goal: x\ntasks:\n  - id: a\n    title：甲\n    kind: work', 4],
  ['space', 'goal:\u00a0x\nmembers: [ana]', 1],
])('a slip of the kind %s is named first, with its line', (kind, text, line) => {
  expect(() => parsePlan(text)).toThrow(
    new RegExp(`^\\[\\{"message":\\{"key":"plan.slip.${kind}"[^\\]]*?"line":${line},`),
  )
})
