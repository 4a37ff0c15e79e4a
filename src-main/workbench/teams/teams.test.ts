import fs from 'node:fs'
import Database from 'better-sqlite3'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { createTranslator } from '#shared/i18n/translate.ts'
import { checkPlan } from '#shared/plan/check.ts'
import { Refusal } from '#shared/problem.ts'
import { asPlanMember, PERMISSIONS, teamKinds } from '#shared/workbench/teams.ts'
import { resourcePath } from '../../paths.ts'
import { MIGRATIONS } from '../../store/migrations.ts'
import { Records } from '../../store/records.ts'
import { isBlank, parseTemplate } from '../../templates/template.ts'
import { cast } from './casting.ts'
import { enlist } from './enlist.ts'
import { guardTeams } from './guards.ts'

function open() {
  const records = new Records(new Database(':memory:').exec(MIGRATIONS.join('')), () => 1)
  guardTeams(records)
  records.create('member', { name: 'Ana', role: 'architect', profile: 'Knows the API' }, 'ana')
  records.create('member', { name: 'Bo' }, 'bo')
  records.create('member', { name: 'Cy' }, 'cy')
  records.create('team', { name: 'Core', members: ['bo', 'ana', 'cy'], lead: 'ana' }, 'core')
  records.update('member', 'cy', { isRetired: true })
  return records
}

function refusalOf(attempt: () => unknown) {
  try {
    attempt()
  } catch (error) {
    return createTranslator('en').say(Refusal.from(error).problems[0].message)
  }
  return 'accepted'
}

test.each<[string, (records: Records) => unknown]>([
  ['a member named “Ana” already', (records) => records.create('member', { name: ' ａＮＡ ' })],
  ['A retired member is named “Cy”', (records) => records.update('member', 'bo', { name: 'cy' })],
  ['whoever plans a run', (records) => records.create('member', { name: 'Captain' })],
  ['“&&” needs a shell', (records) => records.update('member', 'bo', { prepare: 'a && b' })],
  ['Retire it instead', (records) => records.delete('member', 'bo')],
  ['a team named “Core” already', (records) => records.create('team', { name: 'CORE' })],
  ['Cy has retired', (records) => records.create('team', { name: 'Web', members: ['cy'] })],
  ['Bo is in this team already', (records) => records.create('team', { name: 'Web', members: ['bo', 'bo'] })],
  ['no longer there', (records) => records.create('team', { name: 'Web', members: ['nobody'] })],
  ['lead must be one of its members', (records) => records.update('team', 'core', { members: ['bo'] })],
  ['Did you mean “Core”', (records) => enlist(records, 'cor', {})],
  ['Web has no members who can work', (records) => enlist(records, records.create('team', { name: 'Web' }).id, {})],
  ['Core cannot join a run', (records) => enlist(records, 'core', { limits: { members: 1, tasks: 1 } })],
  ['accepted', (records) => records.update('member', 'ana', { name: 'ANA' })],
  ['accepted', (records) => records.update('team', 'core', { lead: 'bo' })],
])('a change is answered with: %s', (words, change) => {
  expect(refusalOf(() => change(open()))).toContain(words)
})

test('a run takes on those who have not retired, with the lead as its captain', () => {
  const records = open()
  expect(enlist(records, 'ＣＯＲＥ', {})).toMatchObject({
    team: { lead: 'Ana', profiles: { Ana: 'Knows the API' } },
    members: [{ name: 'Ana', role: 'architect' }, { name: 'Bo' }],
    identities: { Ana: 'ana', Bo: 'bo' },
  })
  records.update('member', 'ana', { isRetired: true })
  expect(enlist(records, 'core', {}).identities).toEqual({ Bo: 'bo' })
})

test("a disbanded team's members stay in its rooms", () => {
  const records = open()
  const { id } = records.create('room', { name: 'Design', team: 'core', members: ['bo'], listener: 'lead' })
  records.delete('team', 'core')
  expect(records.get('room', id)).toMatchObject({ team: undefined, members: ['bo', 'ana'], listener: 'nobody' })
})

const templateOf = (file: string) =>
  parseTemplate(file, fs.readFileSync(resourcePath(`templates/${file}`), 'utf8'), 'en').plan
const memberOf = (fields: object) => asPlanMember(teamKinds.member.schema.parse(fields))

test("a template's roles go to the same role, then to whoever builds, and else stay", () => {
  const team = [
    { name: 'rex', role: 'reviewer' },
    { name: 'eve', role: 'engineer', permission: 'read-only' },
    { name: 'Researcher', role: 'backend' },
  ]
  const { tasks } = cast(templateOf('full-cycle.yaml'), team.map(memberOf))
  expect([...new Set(tasks.map(({ member }) => member))]).toEqual(['researcher-2', 'Researcher', 'rex'])
})

test('any team in any template gives a sound plan, and is in it as it is', async () => {
  const plans = fs.readdirSync(resourcePath('templates')).map(templateOf)
  const role = fc.constantFrom('engineer', 'backend', 'reviewer', 'qa', 'architect', 'researcher', 'poet')
  const member = fc.record({
    name: fc.constantFrom('a', 'b', 'c', 'QA', 'engineer'),
    role,
    permission: fc.constantFrom(...PERMISSIONS),
  })
  const teams = fc.uniqueArray(member.map(memberOf), { selector: ({ name }) => name, minLength: 1 })
  await fc.assert(
    fc.property(fc.constantFrom(...plans), teams, (template, team) => {
      const { plan, faults } = checkPlan({ ...cast(template, team), goal: 'Any' })
      expect(faults.filter((fault) => !isBlank(fault))).toEqual([])
      expect(plan.members.slice(0, team.length)).toEqual(team)
    }),
    { seed: 8, numRuns: 150 },
  )
})
