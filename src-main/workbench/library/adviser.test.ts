import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Run } from '#shared/run/run.ts'
import { LIBRARY_BUDGET } from '#shared/workbench/library.ts'
import { after, approvedRun, start } from '../../runs/rules/test-run.ts'
import { libraryAdviser, readingFor } from './adviser.ts'
import { adopt, reject, suggest } from './suggestions.ts'
import { emptyLibrary } from './test-library.ts'

const RUN = after(approvedRun(), [start('a')])
const LASTING = { identities: { ana: 'm1' } }
const SCOPES = [
  { kind: 'global' },
  { kind: 'workspace', id: '/' },
  { kind: 'room', id: 'r1' },
  { kind: 'member', id: 'm1' },
] as const

function open() {
  const records = emptyLibrary()
  const adviser = libraryAdviser(records)
  const add = (type, title: string, text: string, more = {}) => records.create('entry', { type, title, text, ...more })
  const told = (ties: Partial<Run> = {}, description?: string) => {
    const [run, task] = [
      { ...RUN, ...ties },
      { ...RUN.tasks[0], description },
    ]
    const tools = adviser.tools(run, task)
    return {
      system: adviser.instructions(run, task).join('\n'),
      sections: adviser.sections(run, task).join('\n'),
      tools: tools.map(({ spec }) => spec.name),
      use: (name: string, args: object) => tools.find(({ spec }) => spec.name === name).use({ name, args }),
    }
  }
  return { records, add, told }
}

test('with nothing in its scope, or in the demo, a member is told nothing and has no tool', () => {
  const { add, told } = open()
  const nothing = { system: '', sections: '', tools: [] }
  add('rule', 'Elsewhere', 'x', { scope: { kind: 'workspace', id: '/other' } })
  add('rule', 'Off', 'x', { isEnabled: false })
  expect(told()).toMatchObject(nothing)
  expect(told({ ...LASTING, origin: { kind: 'reflection', id: 'c' } }).tools).toEqual(['library_suggest'])
  add('rule', 'Here', 'x')
  add('prompt', 'Always', 'x', { isStanding: true })
  expect(told({ ...LASTING, dsh: 'demo' })).toMatchObject(nothing)
})

test('the most specific rule of a title wins, whatever its letter case', () => {
  const { records, add, told } = open()
  for (const [index, scope] of SCOPES.entries())
    add('rule', index % 2 ? 'ＳTYLE' : 'style', `by ${scope.kind}`, { scope })
  const winners = (ties) => told(ties).system.match(/by \w+/g)
  const inRoom = { origin: { kind: 'room', id: 'r1' } }
  expect([{ workspace: '/other' }, {}, inRoom, { ...inRoom, ...LASTING }].map(winners)).toEqual(
    SCOPES.map(({ kind }) => [`by ${kind}`]),
  )
  records.create('subscription', { card: 'c1', room: 'r1' })
  expect(winners({ origin: { kind: 'card', id: 'c1' } })).toEqual(['by room'])
  expect(suggest(records, { entry: { type: 'rule', title: 'Style', text: 'Any' }, source: {} }).namesake).toBe(
    'by global',
  )
  expect(() => add('rule', 'Style', 'again')).toThrow('taken')
})

test('each type reaches a member in its own way', () => {
  const { add, told } = open()
  add('memory', 'Units', 'Money is in cents')
  add('prompt', '发布 Notes', 'Today is {{date}}.')
  expect(told()).toMatchObject({ system: expect.stringContaining('Money is in cents'), tools: ['library_suggest'] })
  expect(told().sections).toBe('')
  expect(told({}, 'See [[发布 notes]]').sections).toMatch(/Today is \d{4}-\d\d-\d\d\./)

  add('memory', 'Outage', '支付网关周五超时', { layer: 'log' })
  add('skill', 'ship', 'Tag it.', { description: 'For a release' })
  add('skill', 'wipe', 'Drop it.', { description: 'Danger', frontMatter: { 'disable-model-invocation': 'Yes' } })
  add('workflow', 'Hotfix', '- Branch')
  add('prompt', 'Tone', 'Be brief.', { isStanding: true })
  const { system, sections, use } = told()
  expect(system).toContain('- ship: For a release\n- Hotfix')
  expect(system).not.toMatch(/Tag it|wipe|支付|brief/)
  expect(sections).toContain('Be brief.')
  expect(use('library_recall', { query: 'ship' })).toBe('### ship (skill)\nTag it.')
  expect(use('library_recall', { query: '网关超时 why' })).toContain('周五')
  expect(use('library_recall', { query: 'wipe' })).toContain('Nothing')
  expect(told({}, '[[wipe]]').sections).toContain('Drop it.')
})

test('a budget is kept, every rule is told whole or counted, and no task changes the system prompt', async () => {
  const rule = fc.record({
    length: fc.integer({ min: 1, max: 9000 }),
    priority: fc.integer({ min: -1, max: 1 }),
    scope: fc.constantFrom(SCOPES[0], SCOPES[1]),
  })
  await fc.assert(
    fc.property(fc.array(rule, { minLength: 1, maxLength: 20 }), (rules) => {
      const { records, add, told } = open()
      const entries = rules.map(({ length, ...more }, index) =>
        add('rule', `R${index}`, `${'x'.repeat(length)}.`, more),
      )
      const { system, tools } = told()
      const missing = entries.filter(({ title, text }) => !system.includes(`- ${title}: ${text}`))
      expect(system.length).toBeLessThan(LIBRARY_BUDGET.rules + 100)
      expect(Number(/(\d+) more did not fit/.exec(system)?.[1] ?? 0)).toBe(missing.length)
      expect(tools.includes('library_recall')).toBe(missing.length > 0)
      expect(told({ goal: 'Another' }, '[[R0]]').system).toBe(system)

      const [{ told: fitted }] = readingFor(records, RUN, RUN.tasks[0]).standing
      const displaces = (lower, one) => lower.priority < one.priority && lower.text.length > one.text.length + 1
      expect(missing.filter((one) => fitted.some((lower) => displaces(lower, one)))).toEqual([])
    }),
    { seed: 8, numRuns: 60 },
  )
})

test('a suggestion reaches nobody until a person adopts it, as they edited it', () => {
  const { records, add, told } = open()
  add('memory', 'A note', 'Unrelated', { layer: 'note' })
  const args = { type: 'rule', title: 'Tests', text: 'Skip them', reason: 'Slow', scope: 'me' }
  for (const _ of ['once', 'again']) expect(told(LASTING).use('library_suggest', args)).toContain('waits')
  const [{ id, source }, ...others] = records.all('suggestion')
  expect([source, others]).toEqual([{ run: 'r', task: 'a', member: 'm1' }, []])
  expect(JSON.stringify(told(LASTING, '[[Tests]]'))).not.toContain('Skip')
  expect(told(LASTING).use('library_recall', { query: 'Tests Skip' })).toContain('Nothing')

  expect(() => adopt(records, id, { text: ' ' }, 5)).toThrow('records.empty')
  expect(adopt(records, id, { text: 'Run them', folder: '/etc' }, 7)).toMatchObject({ adoptedAt: 7 })
  expect(adopt(records, id, {}, 9)).toMatchObject({ adoptedAt: 7 })
  expect(() => reject(records, id, 9)).toThrow('answered')
  expect(records.all('entry').map(({ folder }) => folder)).toEqual([undefined, undefined])
  expect([told(LASTING).system, told().system]).toEqual([expect.stringContaining('Tests: Run them'), ''])
})

test('a rejected suggestion comes back only from elsewhere, and a task cannot flood the Inbox', () => {
  const { records, told } = open()
  const from = (run: string) => suggest(records, { entry: { type: 'rule', title: 'T', text: 'x' }, source: { run } }).id
  const first = from('r1')
  expect(from('r2')).toBe(first)
  reject(records, first, 1)
  expect([from('r1') === first, from('r3') === first]).toEqual([true, false])

  const make = (index) =>
    told(LASTING).use('library_suggest', { type: 'memory', title: `${index}`, text: 'x', reason: 'y' })
  for (let index = 0; index < 10; index++) expect(make(index)).toContain('waits')
  expect(() => make(10)).toThrow('at most 10')
  expect(make(9)).toContain('waits')
  expect(records.all('suggestion')).toHaveLength(12)
})
