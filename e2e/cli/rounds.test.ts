// Reviews and verifications, and the repairs that follow them.
import { expect, test } from 'vitest'
import { runState } from '#shared/run/progress.ts'
import { roundsOf } from '#shared/run/rounds.ts'
import { sharedEngine } from '../support/engine.ts'
import { build, review, sharedWorld, task } from '../support/project.ts'
import { bash, forever, submit } from '../support/script.ts'
import { until } from '../support/world.ts'

const newProject = sharedWorld()
const { start } = sharedEngine(newProject)
const withReviewer = { members: [{ name: 'ana' }, { name: 'rex', role: 'Reviewer' }] }
const finding = { severity: 'high', problem: 'It takes empty input', requiredFix: 'Refuse it', file: 'a.txt' }
const rewrite = (id) => [bash(`echo ${id} > a.txt`), submit()]
const fault = (...findings) => [submit({ verdict: 'needs_revision', findings })]

test("a failed review is repaired by the author and reviewed again, and none of the reviewer's changes land", async () => {
  const project = newProject(({ task: id, step }) => {
    if (!id.startsWith('r')) return [bash(`echo ${id} > a.txt`), submit()]
    if (step === 0) return [bash('echo tampered > a.txt; touch notes.txt'), submit()]
    return [submit(id === 'r' ? { verdict: 'needs_revision', findings: [finding] } : { verdict: 'pass' })]
  })
  const report = await project.run([build('a', ['a.txt'], ['test -f a.txt']), review('r', 'a')], withReviewer)

  expect(report.tasks.map(({ id, member }) => `${id}:${member}`)).toEqual([
    'a:ana',
    'r:rex',
    'a-repair-1:ana',
    'r-2:rex',
  ])
  expect(project.lastSeenBy('r')).toContain('needs a verdict')
  expect(project.lastSeenBy('a-repair-1')).toContain(finding.problem)
  expect([project.filesOn(report.branch), project.show(report.branch, 'a.txt')]).toEqual([
    ['README.md', 'a.txt'],
    'a-repair-1',
  ])
})

test('the third failed review asks a person', async () => {
  const project = newProject(({ task: id }) =>
    id.startsWith('r')
      ? [submit({ verdict: 'reject', findings: [{ ...finding, problem: `Found in ${id}` }] })]
      : [bash(`echo ${id} > a.txt`), submit()],
  )
  const { gates } = await project.run([task('a'), review('r', 'a')], withReviewer, 3)
  expect(gates).toMatchObject([{ kind: 'review', task: 'r-3' }])
  await project.cli(0, 'approve', gates[0].id, '--answer', 'accept')
  expect((await project.cli(0, 'resume')).state).toBe('ready')
})

test('a finding keeps its id, and when it reopens a person may give the repair to someone else', async () => {
  const other = { ...finding, problem: 'It is slow' }
  const verdicts = {
    r: fault(other, finding),
    'r-2': fault({ ...finding, problem: 'it takes  empty input' }),
    'r-3': [submit({ verdict: 'pass' })],
  }
  const project = newProject(({ task: id }) => verdicts[id] ?? rewrite(id))
  const run = await start(project, [task('a', { member: 'ana' }), review('r', 'a')], {
    members: [...withReviewer.members, { name: 'bo' }],
  })

  expect((await run.answer('review', 'reassign')).subject).toMatchObject({ task: 'r-2', reopened: ['F2'] })
  const done = await run.ready()
  expect(project.lastSeenBy('r-2')).toContain('[F2, high, a.txt] It takes empty input')
  const rounds = roundsOf(done, done.tasks[1]).map(({ findings, repairs }) => [
    ...findings.map(({ finding: { id }, fate }) => `${id} ${fate}`),
    ...repairs.map(({ attempt }) => attempt.member),
  ])
  expect(rounds).toEqual([['F1 fixed', 'F2 persists', 'ana'], ['F2 fixed', 'bo'], []])
})

test('a verification cannot mend or wave through what it verifies: its failed check starts a repair', async () => {
  const project = newProject(({ task: id }) =>
    id.startsWith('v') ? [bash('echo repair > a.txt'), submit({ summary: 'All good.' })] : rewrite(id),
  )
  const verification = task('v', {
    kind: 'verification',
    dependsOn: 'a',
    objective: 'o',
    acceptance: 'a',
    verify: 'grep repair a.txt || { echo no-$((6*7)); false; }',
  })
  const report = await project.run(
    [task('a', { member: 'bo' }), verification, task('last', { dependsOn: 'v', inScope: 'a.txt', verify: 'true' })],
    {},
    3,
  )

  expect(project.world.model.calls.map((call) => call.task)).toEqual(['a', 'v', 'a-repair-1', 'v-2', 'last'])
  expect(report.tasks.find(({ id }) => id === 'a-repair-1').member).toBe('bo')
  expect(project.lastSeenBy('a-repair-1')).toContain('no-42')
  expect(report.gates, 'the last task undid the repair').toMatchObject([{ kind: 'final-check' }])
})

test('two reviews that fail the same work share one repair', async () => {
  const project = newProject(async ({ task: id }) => {
    if (id === 'r' || id === 's') return fault({ ...finding, problem: `Found by ${id}` })
    if (id.endsWith('-2')) return [submit({ verdict: 'pass' })]
    if (id !== 'a')
      await until(async () => (await run.read()).tasks.some((one) => one.id === 's-2'), 'the second review')
    return rewrite(id)
  })
  const run = await start(project, [task('a'), review('r', 'a'), review('s', 'a')], withReviewer)
  expect((await run.ready()).tasks.map(({ id }) => id)).toEqual(['a', 'r', 's', 'a-repair-1', 'r-2', 's-2'])
  expect(project.lastSeenBy('a-repair-1')).toMatch(/Found by r[\s\S]*Found by s/)
})

test('a repair that no round is left to want is cancelled', async () => {
  const project = newProject(({ task: id }) => ({ a: rewrite(id), r: fault(finding) })[id] ?? forever())
  const run = await start(project, [task('a'), review('r', 'a')], withReviewer)
  await run.asked(3)
  await run.call('controlTask', { task: 'r-2', action: 'skip' })
  const { tasks } = await run.when((now) => runState(now) === 'ready')
  expect(tasks.slice(2).map(({ state }) => state)).toEqual(['cancelled', 'cancelled'])
})
