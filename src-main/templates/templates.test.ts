import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createTranslator, type Language } from '#shared/i18n/translate.ts'
import { checkPlan } from '#shared/plan/check.ts'
import { asksForChanges, mayWrite } from '#shared/plan/staffing.ts'
import { Refusal } from '#shared/problem.ts'
import { TIERS } from '#shared/run/charter.ts'
import { settingsSchema } from '#shared/settings.ts'
import { NO_SETUP } from '#shared/setup.ts'
import { resourcePath } from '../paths.ts'
import { newRun } from '../runs/rules/staging.ts'
import { fitEfforts } from './efforts.ts'
import { fill } from './fill.ts'
import { templateFrom } from './from-run.ts'
import { TemplateShelf } from './shelf.ts'
import { parseTemplate } from './template.ts'
import { adviseTier } from './tiers.ts'

const { say } = createTranslator('en')
const NAMES = ['expert', 'full-cycle', 'implement-verify', 'research-review']
const builtIn = (name: string, language: Language = 'en') =>
  parseTemplate(name, fs.readFileSync(resourcePath(`templates/${name}.yaml`), 'utf8'), language)
const expert = builtIn('expert')
const ROLES = expert.plan.members.map(({ role }) => role)
const fillExpert = (choice = {}, settings = {}) =>
  fill(expert, { goal: 'Greet', ...choice }, { settings: settingsSchema.parse(settings), say })
const namesOf = (list: { name: string }[]) => list.map(({ name }) => name)

async function refusalOf(action: () => unknown) {
  const error = await Promise.try(action).then(
    () => 'nothing was refused',
    (thrown) => thrown,
  )
  expect(error).toBeInstanceOf(Refusal)
  return error.problems.map(({ message }) => say(message)).join('\n')
}

describe('filling', () => {
  test('every template, tier, profile and setting gives a sound plan, or a draft that lacks only scopes and checks', async () => {
    const choices = NAMES.flatMap((name) => [builtIn(name), builtIn(name, 'zh-CN')]).flatMap((template) =>
      [undefined, ...(template.tiers.length > 0 ? TIERS : [])].flatMap((tier) =>
        [undefined, ...template.profiles.map(([name]) => name)].map((profile) => ({ template, tier, profile })),
      ),
    )
    const anySettings = fc.record({
      artifactsOnly: fc.boolean(),
      keepContext: fc.boolean(),
      defaultRoles: fc.oneof(fc.constant([]), fc.subarray(ROLES)).map((roles) => roles.join(', ')),
    })
    const holds = fc.property(anySettings, fc.subarray(['npm test']), (changes, checks) => {
      const circumstances = { settings: settingsSchema.parse(changes), say, setup: { ...NO_SETUP, checks } }
      for (const { template, ...choice } of choices) {
        const { plan, charter, hasBlanks } = fill(template, { goal: 'Greet', ...choice }, circumstances)
        const lacking = checkPlan(plan).faults.map((fault) => fault.path.at(-1))
        expect(lacking).toEqual(hasBlanks ? ['inScope', ...(checks.length > 0 ? [] : ['verify'])] : [])
        expect(plan.members.every(({ keepContext }) => keepContext === changes.keepContext)).toBe(true)
        const builds = plan.tasks.some((task) => asksForChanges(task) || task.kind === 'plan')
        expect(builds).toBe(!charter.artifactsOnly)
        expect(!builds || plan.members.some(mayWrite)).toBe(true)
        const owed = plan.tasks.flatMap(({ artifacts = [] }) => artifacts)
        expect(owed).toEqual([...new Set(owed)])
      }
    })
    await fc.assert(holds, { seed: 7, numRuns: 20 })
  })

  test('a tier decides the team, the phases and the quota', () => {
    const [quick, standard, strict] = TIERS.map((tier) => fillExpert({ tier }))
    expect(quick.plan.tasks.map(({ id, role, dependsOn }) => `${id} ${role} ${dependsOn.join()}`)).toEqual([
      'clarify pm ',
      'design pm clarify',
      'approval undefined clarify,design',
      'test qa approval,design',
      'summary pm test',
    ])
    expect(quick.charter).toMatchObject({
      phases: ['clarify', 'design', 'approval', 'implement', 'test', 'deliver'],
      quota: { tasks: 15, acceptance: 10 },
    })
    expect([quick, standard, strict].map(({ plan }) => plan.members.length)).toEqual([3, 6, 12])
    expect(standard.charter.phases).toHaveLength(9)
    expect(strict.charter.quota).toBeUndefined()
  })

  test('a profile comes before the roles in Settings, and those before the tier', async () => {
    const settings = { defaultRoles: 'PM， frontend、reviewer,' }
    expect(namesOf(fillExpert({ tier: 'quick' }, settings).plan.members)).toEqual(['pm', 'frontend', 'reviewer'])
    const { plan, charter } = fillExpert({ tier: 'quick', profile: 'Research' }, settings)
    expect(plan.tasks.map(({ id }) => id)).toEqual(['clarify', 'research', 'summary'])
    expect(charter.artifactsOnly).toBe(true)
    expect(await refusalOf(() => fillExpert({}, { defaultRoles: 'bakend' }))).toMatch(/Settings.*bakend.*backend/)
    expect(await refusalOf(() => fillExpert({ profile: 'desing' }))).toMatch(/no profile “desing”.*design/)
    expect(await refusalOf(() => fillExpert({ tier: 'strict' }, { mostMembers: 4 }))).toMatch(/no sound plan.*4/)
  })

  test('an effort is kept only where the model offers it and no rule sets another', () => {
    const { plan } = fillExpert({ tier: 'strict' })
    const effortsWith = (efforts?: string[], settings = {}) => {
      const route = { provider: 'p', model: 'm' }
      const catalogue = efforts && { default: route, models: [{ ...route, name: 'M', efforts }] }
      const { members } = fitEfforts(plan, settingsSchema.parse(settings), catalogue)
      return members.slice(0, 2).map(({ effort }) => effort)
    }
    expect(effortsWith(['low', 'high'])).toEqual(['high', 'low'])
    expect(effortsWith(['high', 'max'])).toEqual(['high', undefined])
    expect(effortsWith(['low', 'high'], { modelRules: [{ match: 'pm', effort: 'low' }] })).toEqual([undefined, 'low'])
    expect([...effortsWith([]), ...effortsWith()]).toEqual([undefined, undefined, undefined, undefined])
  })
})

test.each([
  ['Fix a typo in the author list', 10, 'quick'],
  ['Fix a typo', 81, 'standard'],
  ['Fix a typo', 501, 'standard'],
  ['Fix a typo', undefined, 'standard'],
  ['Add refunds to Payments', 10, 'standard'],
  ['Add refunds to Payments', 501, 'strict'],
  ['build a payments module with login', 10, 'strict'],
  ['做一个带登录的支付模块', 10, 'strict'],
  ['接入ＯＡｕｔｈ并迁移旧账号', 10, 'strict'],
])('“%s” in %s files suggests %s', (goal, files, tier) => {
  expect(adviseTier(expert, goal, files === undefined ? undefined : { files, bytes: 1000 })?.tier).toBe(tier)
})

describe('the files', () => {
  const OWN = 'members: [ana]\ntasks:\n  - { id: a, title: 甲 }\n'
  function shelfWith(files: Record<string, string>) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'templates-'))
    onTestFinished(() => fs.rmSync(folder, { recursive: true }))
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.join(folder, 'templates'), { recursive: true })
      fs.writeFileSync(path.join(folder, 'templates', name), text)
    }
    return new TemplateShelf(folder, 'en')
  }

  test("a user's wins in any case, however it was saved, and a faulty one hides no other", async () => {
    const shelf = shelfWith({
      'EXPERT.YML': `\uFEFF${OWN.replaceAll('\n', '\r\n\r\n')}`,
      '坏.yaml': 'tasks: [',
      'notes.txt': '',
    })
    const { templates, problems } = await shelf.list()
    expect(namesOf(templates)).toEqual([...NAMES.slice(1), 'EXPERT'])
    expect(problems.map(({ message }) => say(message))).toEqual([expect.stringContaining('坏.yaml:1:')])
    expect((await shelf.open('Expert')).plan.tasks[0].title).toBe('甲')
    expect(await refusalOf(() => shelf.open('ful-cycle'))).toContain('full-cycle')
  })

  test.each([
    ['teirs: {}', /:4:1: teirs: .*tiers/],
    ['tiers: { fast: {} }', /:4:10: tiers.fast: There is no tier/],
    ['profiles: { p: { skip: b } }', /profiles.p.skip: There is no task “b”/],
    ['profiles: { p: { role: qa } }', /profiles.p.role: .*roles/],
    ['standIns: { engineer: qa }', /No member has the role “qa”/],
    ['quota: { tasks: many }', /quota.tasks: Expected a whole number/],
    ['artifactsOnly: perhaps', /Expected true or false/],
    ['artifactRules: { name: A.md, sections: { heading: A } }', /No task writes “A.md”/],
    ['  - { id: b, title: B, dependsOn: c }', /:4:24: tasks\[1\].dependsOn/],
    ['  - { id: b, title: Fast, small }', /tasks\[1\].small/],
    ['tiers: { quick: }', /tiers.quick: Expected keys/],
    ['about: &loop [*loop]', /mine.yaml/],
  ])('“%s” is refused with its place', async (line, expected) => {
    expect(await refusalOf(() => shelfWith({ 'mine.yaml': OWN + line }).open('mine'))).toMatch(expected)
  })

  test('saving replaces nothing unasked, and stays in the folder', async () => {
    const shelf = shelfWith({})
    const { file } = shelf.save('我的 Team', OWN)
    expect(await refusalOf(() => shelf.save('我的 team', OWN))).toContain('already')
    expect(await refusalOf(() => shelf.save('expert', OWN))).toContain('already')
    expect(await refusalOf(() => shelf.save('../up', OWN))).toContain('letters')
    expect(shelf.save('我的 team', `${OWN}about: New`, true).file).toBe(file)
    expect((await shelf.open('我的 TEAM')).about).toBe('New')
  })

  test('a saved run gives the same plan and rules again', () => {
    const { plan, charter } = fillExpert({ tier: 'strict' })
    const place = { workspace: '/w', repository: '/w/.git', base: { branch: 'main', commit: 'c' } }
    const text = templateFrom(newRun(plan, { id: 'r', dsh: 'user', ...place, charter, now: 0 }))
    const again = fill(
      parseTemplate('saved', text, 'en'),
      { goal: 'Greet' },
      { settings: settingsSchema.parse({}), say },
    )
    expect(again.plan).toEqual(plan)
    expect(again.charter).toMatchObject({ phases: charter.phases, artifactRules: charter.artifactRules })
  })
})
