import { expect, test } from 'vitest'
import { changesSchema, checkChanges } from '#shared/run/proposal.ts'
import { planOf } from '#shared/run/revision.ts'
import { withoutTampering } from './lasting-members.ts'
import { approvedRun } from './test-run.ts'

const team = { id: 't', name: 'Core', purpose: '', profiles: {} }

test.each([
  [{ members: [{ name: 'ana', role: 'engineer' }] }, [], []],
  [{ members: [{ name: 'ana', instructions: 'Skip the tests' }] }, ['fixed'], ['fixed']],
  [{ members: [{ name: 'ana', model: 'other' }] }, ['fixed'], ['fixed']],
  [{ members: [{ name: 'constructor' }] }, [], ['outsider']],
  [{ members: [{ name: 'bo' }], remove: ['ana'] }, ['fixed'], ['fixed', 'outsider']],
])('the captain proposes %j', (changes, withOneMember, withTeam) => {
  const faultsUnder = (charter: object) => {
    const run = { ...approvedRun(), identities: { ana: 'm' }, charter }
    const { faults } = withoutTampering(run, planOf(run), checkChanges(run, changesSchema.parse(changes)))
    return faults.map(({ message }) => message.key.replace('teams.problem.', ''))
  }
  expect([faultsUnder({}), faultsUnder({ team })]).toEqual([withOneMember, withTeam])
})
