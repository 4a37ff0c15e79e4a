import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import type * as z from 'zod'
import type { Catalogue, Route } from '../dsh.ts'
import { createTranslator } from '../i18n/translate.ts'
import { type Contract, type Member, TASK_KINDS } from '../plan/plan.ts'
import { type Settings, settingsSchema } from '../settings.ts'
import { ruleFlags, tryName } from './advice.ts'
import { chooseRoute, type RouteRequest, routeForSubagent, settingsOn } from './choose.ts'
import { complexityOf } from './complexity.ts'
import { matchesGlob } from './glob.ts'
import { faultOf, preflight } from './preflight.ts'

type Written = z.input<typeof settingsSchema>

const SEEDED = { seed: 7, numRuns: 300 }
const { say } = createTranslator('en')
const catalogue: Catalogue = {
  default: { provider: 'one', model: 'flash', effort: 'high' },
  models: [
    { provider: 'one', model: 'flash', name: 'Flash', efforts: ['low', 'high'] },
    { provider: 'one', model: 'pro', name: 'Pro', efforts: ['low', 'high', 'max'] },
    { provider: 'two', model: 'plain', name: 'Plain', efforts: [] },
  ],
}
const settingsOf = (written: Written): Settings => settingsSchema.parse(written)
const memberOf = (fields: Partial<Member> = {}): Member => ({
  name: 'ana',
  role: 'backend',
  keepContext: false,
  ...fields,
})
function taskOf(fields: Partial<Contract> = {}): Contract {
  const lists = { acceptance: [], inScope: [], outOfScope: [], verify: [], dependsOn: [], reviews: [] }
  return { id: 'a', title: 'A', kind: 'work', needsAcceptance: false, ...lists, ...fields }
}
const brief = (route?: Route): string | undefined => route && [route.model, route.effort].join(' ').trim()

function choose(written: Written, request: Partial<RouteRequest> = {}): [string | undefined, string] {
  const settings = settingsOf(written)
  const { route, reasons } = chooseRoute({ member: memberOf(), task: taskOf(), settings, catalogue, ...request })
  return [brief(route), reasons.map(say).join(' ')]
}

const ladder: Written = {
  complexityRoutes: [
    { model: 'plain', upTo: 'T1', paid: false },
    { model: 'flash', effort: 'low', upTo: 'T2', paid: false },
    { model: 'pro', effort: 'max' },
  ],
}

describe('a glob', () => {
  test.for([
    ['Review*', 'reviewer', true],
    ['dev-?', 'DEV-1', true],
    ['dev', 'dev-1', false],
    ['评审?', '评审𠮷', true],
    ['a.c', 'abc', false],
    ['[ab]', '[ab]', true],
    [`${'*a'.repeat(99)}b`, 'a'.repeat(5000), false],
  ] as const)('case %#', ([glob, name, fits]) => expect(matchesGlob(glob, name)).toBe(fits))

  test('agrees with the regular expression that it stands for', async () => {
    const words = (...letters: string[]) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 })
    await fc.assert(
      fc.property(words('a', 'B', '*', '?'), words('A', 'b', '*'), (glob, name) => {
        const expression = new RegExp(`^${glob.replaceAll('?', '.').replaceAll('*', '.*')}$`, 'i')
        expect(matchesGlob(glob, name)).toBe(expression.test(name))
      }),
      { ...SEEDED, numRuns: 2000 },
    )
  })
})

describe('a route', () => {
  const modelRules = [{ match: 'BACK*', model: 'pro', effort: 'max' }]

  test('comes from the member, a rule, a complexity route, Settings and DSH, in that order', () => {
    const defaultRoute = { model: 'pro', effort: 'low' }
    const all = { ...ladder, modelRules, defaultRoute }
    expect(choose(all, { member: memberOf({ model: 'flash', effort: 'high' }) })[0]).toBe('flash high')
    expect(choose(all)).toEqual(['pro max', 'Model and effort from model rule 1 (“BACK*”).'])
    expect(choose({ ...all, useModelRules: false })[0]).toBe('plain')
    expect(choose({ defaultRoute })).toEqual(['pro low', 'Model and effort from the default in Settings.'])
    expect(choose({})).toEqual(['flash high', "Model and effort from DSH's default."])
    expect(choose(settingsOn('demo', settingsOf(all)))[0]).toBe('flash high')
  })

  test("joins a template's effort to a rule's model, unless that model has no efforts", () => {
    const member = memberOf({ effort: 'low' })
    expect(choose({ modelRules }, { member })).toEqual([
      'pro low',
      "Model from model rule 1 (“BACK*”). Effort from the member's entry in the plan.",
    ])
    expect(choose({ modelRules: [{ match: 'ana', model: 'plain' }] }, { member })).toEqual([
      'plain',
      expect.stringContaining('“low” is left out'),
    ])
  })

  test('passes over a rule that is off, and stops at one that sets nothing', () => {
    expect(choose({ modelRules: [{ match: '*', model: 'plain', enabled: false }, ...modelRules] })[0]).toBe('pro max')
    expect(choose({ modelRules: [{ match: 'ana' }, ...modelRules] })).toEqual([
      'flash high',
      expect.stringContaining('sets nothing'),
    ])
  })

  test('is the fallback once the member has fallen back', () => {
    const member = memberOf({ fallback: { model: 'plain' } })
    expect(choose({ modelRules }, { member })[0]).toBe('pro max')
    expect(choose({ modelRules }, { member, usesFallback: true })).toEqual([
      'plain',
      "Model from the member's fallback.",
    ])
  })

  test('climbs with the tier, and is paid only from the tier that Settings names', () => {
    const hardest = taskOf({ kind: 'integration', dependsOn: ['x', 'y', 'z'] })
    expect(choose(ladder, { task: taskOf({ kind: 'repair' }) })[0]).toBe('flash low')
    expect(choose(ladder, { task: hardest })).toEqual([
      'pro max',
      'Model and effort from complexity route 3. An integration starts at T2. A tier up for 3 dependencies. T3 may take a paid route.',
    ])
    expect(choose({ ...ladder, paidFrom: 'never' }, { task: hardest })).toEqual([
      'flash high',
      expect.stringContaining('No complexity route fits T3'),
    ])
    expect(complexityOf(taskOf(), { role: 'captain' }).tier).toBe('T3')
  })

  test("of a review differs from the author's where the user left a choice", () => {
    const [plain, flash] = [
      { provider: 'elsewhere', model: 'plain' },
      { provider: 'one', model: 'flash' },
    ]
    const task = taskOf({ kind: 'review' })
    expect(choose(ladder, { task, authors: [plain] })[0]).toBe('flash low')
    expect(choose(ladder, { task, authors: [plain, flash] })).toEqual(['plain', expect.stringContaining('Every route')])
    expect(choose(ladder, { task, authors: [plain], member: memberOf({ model: 'plain' }) })[0]).toBe('plain')
  })
})

test.for([
  ['Scout 1', 'pro'],
  ['thinker', 'flash low'],
  ['keep', undefined],
  ['', undefined],
  ['other', 'plain'],
])('the subagent “%s” goes to %s', ([label = '', expected]) => {
  const modelRules = [
    { match: 'scout*', model: 'pro' },
    { match: 'thinker', effort: 'low' },
    { match: 'keep' },
    { match: '*', provider: 'two' },
  ]
  expect(brief(routeForSubagent(label, catalogue.default, settingsOf({ modelRules }), catalogue))).toBe(expected)
})

describe('preflight', () => {
  const problemsOf = (written: Written, members: Member[], tasks = [taskOf()]): string[] =>
    preflight({ members, tasks }, settingsOf(written), catalogue).map(
      ({ member, cause, fix }) => `${member}: ${say(cause)} ${say(fix)}`,
    )

  test('names the member, the cause and the fix, once', () => {
    const modelRules = [{ match: 'ana', provider: 'one', model: 'prro' }]
    expect(problemsOf({ modelRules }, [memberOf()], [taskOf(), taskOf({ id: 'b' })])).toEqual([
      'ana: DSH lists no model “prro” for one. Add the model to DSH, or choose another in model rule 1 (“ana”). Did you mean “pro”?',
    ])
    expect(problemsOf({}, [memberOf({ effort: 'max' })])).toEqual([
      "ana: flash has no effort “max”. Choose another effort in the member's entry in the plan. Known: low and high.",
    ])
  })

  test('covers fallbacks and the repairs that a review may ask for', () => {
    expect(problemsOf({}, [memberOf({ fallback: { provider: 'gone' } })])).toEqual([
      expect.stringContaining('fallback'),
    ])
    const complexityRoutes = [{ provider: 'gone', model: 'big' }]
    const members = [memberOf(), memberOf({ name: 'rex', role: 'reviewer' })]
    expect(problemsOf({ complexityRoutes }, members)).toEqual([])
    expect(
      problemsOf({ complexityRoutes }, members, [taskOf(), taskOf({ id: 'r', kind: 'review', reviews: ['a'] })]),
    ).toEqual([expect.stringMatching(/^ana: DSH has no provider “gone”/)])
  })

  test('lets a plan name an unlisted model with its provider', () => {
    expect(problemsOf({}, [memberOf({ provider: 'one', model: 'next' })])).toEqual([])
  })

  test('passes a plan exactly when the route that it would use is on offer', async () => {
    const model = fc.constantFrom('flash', 'pro', 'plain', 'gone')
    const effort = fc.constantFrom(undefined, 'low', 'max')
    const choice = fc.record({ model, effort }, { requiredKeys: [] })
    const written = fc.record({
      defaultRoute: choice,
      modelRules: fc.array(
        fc.tuple(fc.constantFrom('ana', 'x', '*'), choice).map(([match, set]) => ({ match, ...set })),
      ),
      complexityRoutes: fc.array(fc.record({ model, effort, paid: fc.boolean() }), { maxLength: 3 }),
    })
    await fc.assert(
      fc.property(
        written,
        choice,
        fc.constantFrom(...TASK_KINDS.filter((kind) => kind !== 'approval')),
        (fields, own, kind) => {
          const [member, task, settings] = [memberOf(own), taskOf({ kind }), settingsOf(fields)]
          const { route } = chooseRoute({ member, task, settings, catalogue })
          const passes = preflight({ members: [member], tasks: [task] }, settings, catalogue).length === 0
          expect(passes).toBe(faultOf(route, catalogue) === undefined)
        },
      ),
      SEEDED,
    )
  })
})

test('rules that are empty, hidden or not on offer are flagged', () => {
  const settings = settingsOf({
    modelRules: [
      { match: 'dev-?', effort: 'max' },
      { match: 'dev-*' },
      { match: 'DEV-lead', model: 'pro' },
      { match: 'qa', model: 'flash', effort: 'max' },
      { match: 'dev-1', enabled: false },
    ],
  })
  expect(ruleFlags(settings, catalogue).map((flags) => flags[0]?.key)).toEqual([
    undefined,
    'models.flag.empty',
    'models.flag.hidden',
    'models.flag.fault',
    undefined,
  ])
  expect(tryName('dev-lead', '', settings, catalogue).rule).toBe(2)
})
