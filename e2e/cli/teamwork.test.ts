// What members and the person can ask of each other while a task is under way.
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { runState } from '#shared/run/progress.ts'
import { sharedEngine } from '../support/engine.ts'
import { sharedWorld, task } from '../support/project.ts'
import { scratchFolder, writeProgram } from '../support/scratch.ts'
import { bash, call, edit, forever, submit, write, writeAndSubmit } from '../support/script.ts'
import { until } from '../support/world.ts'

const newProject = sharedWorld()
const { engine, start } = sharedEngine(newProject)

test('a wider scope is granted only by a person, and the amendment is recorded', async () => {
  const widen = (...paths) => [call('task_widen', { paths, reason: 'The fix is there' })]
  const project = newProject(
    ({ step }) =>
      [widen('.env'), widen('docs'), widen('./lib/b.txt'), [write('lib/b.txt'), write('docs/x.txt'), submit()]][step],
  )
  const run = await start(project, [task('a', { inScope: 'src' })])
  await run.answer('scope', 'deny')
  expect((await run.answer('scope', 'grant')).subject.paths).toEqual(['lib/b.txt'])

  const { branch, tasks } = await run.ready()
  expect(project.filesOn(branch)).toEqual(['README.md', 'lib/b.txt'])
  expect([tasks[0].history[0].contract.inScope, tasks[0].inScope]).toEqual([['src'], ['src', 'lib/b.txt']])
})

test('edits that swing back and forth are refused, and then stopped', async () => {
  const project = newProject(({ step }) =>
    step === 0 ? [write('a.txt', 'x\n')] : [step % 2 ? edit('a.txt', 'x', 'y') : edit('a.txt', 'y', 'x')],
  )
  const run = await start(project, [task('a')])
  expect((await run.gate('swing')).subject.path).toBe('a.txt')
  expect(project.lastSeenBy('a')).toContain('swing between the same two versions')
  expect(project.world.model.calls).toHaveLength(6)
  await run.call('discardRun')
})

test('a message reaches a teammate at work, and those about a replaced attempt reach nobody', async () => {
  const post = (text, to?) => call('task_post', { text, to })
  const project = newProject(async ({ task: id, asked }) => {
    if (id === 'b')
      return asked === 0
        ? until(async () => (await run.read()).posts.length >= 3, 'the posts').then(() => [bash('true')])
        : asked === 1
          ? forever()
          : [submit()]
    await until(() => project.world.callsAbout('b').length > 0, 'the teammate')
    return [post('Half way'), post('FYI', 'captain'), post('The port is 81', 'BO'), submit()]
  })
  const run = await start(project, [task('a', { member: 'ana' }), task('b', { member: 'bo' })])
  await until(() => project.world.callsAbout('b').length === 2, 'the second request')
  expect(project.lastSeenBy('b')).toMatch(/your teammate ana.*\nThe port is 81/)

  for (let count = 0; count < 30; count++) await run.call('sendMessage', { task: 'b', text: 'Stale advice' })
  await run.call('controlTask', { task: 'b', action: 'restart' })
  const { posts } = await run.ready()
  expect(project.lastSeenBy('b')).not.toMatch(/Stale advice|The port/)
  expect(posts.slice(0, 3).map(({ kind, from, to }) => [kind, from.member, to?.task])).toEqual([
    ['note', 'ana', undefined],
    ['message', 'ana', undefined],
    ['message', 'ana', 'b'],
  ])
})

test('a long result becomes an artifact, which the next member can read whole', async () => {
  const summary = `${'长'.repeat(9000)} the end`
  const project = newProject(({ task: id, messages }) => {
    if (id === 'a') return [submit({ summary })]
    return [bash(`tail -c 7 '${/whole result is in (.*)/.exec(messages[0].text)[1]}' > b.txt`), submit()]
  })
  const run = await start(project, [task('a'), task('b', { dependsOn: 'a' })])
  const { branch, tasks } = await run.ready()
  const [handIn] = tasks[0].attempt.handIns
  expect([handIn.submission.summary.length, project.show(branch, 'b.txt')]).toEqual([2001, 'the end'])
  expect(await run.call('getArtifact', { handIn: handIn.id })).toBe(summary)
})

test('a person takes a task, works in its lane in their editor, and hands in through the same checks', async () => {
  const project = newProject(forever)
  const editor = writeProgram(path.join(scratchFolder(), 'editor'), 'echo bad > "$1/a.txt"')
  await engine.call('saveSettings', { changes: { editor } })
  const run = await start(project, [task('a', { verify: 'grep good a.txt' })])
  await run.asked(1)
  await run.call('controlTask', { task: 'a', action: 'take' })
  await run.call('openLane', { task: 'a' })
  const file = path.join((await run.read()).tasks[0].attempt.seat.lane, 'a.txt')
  await until(() => fs.statSync(file, { throwIfNoEntry: false })?.size, 'the editor')

  await run.answer('taken', 'hand-in')
  await run.gate('taken')
  fs.writeFileSync(file, 'good\n')
  await run.answer('taken', 'hand-in', 'By hand')
  const { branch, tasks } = await run.ready()
  expect(tasks[0].attempt.handIns.map(({ result }) => result)).toEqual(['refused', 'accepted'])
  expect([project.show(branch, 'a.txt'), project.world.model.calls.length]).toEqual(['good', 1])
})

test('what a person commits in a lane is audited like any other change, and their branch there is left alone', async () => {
  const project = newProject(forever)
  const run = await start(project, [task('a')])
  await run.asked(1)
  await run.call('controlTask', { task: 'a', action: 'take' })
  const { lane } = (await run.read()).tasks[0].attempt.seat
  const inLane = (...args) => project.world.git('-C', lane, ...args)
  for (const file of ['mine.txt', '.env']) fs.writeFileSync(path.join(lane, file), 'x')
  for (const args of ['switch --create mine', 'add .', 'commit --message Mine']) inLane(...args.split(' '))

  await run.answer('taken', 'hand-in')
  await run.gate('taken')
  fs.rmSync(path.join(lane, '.env'))
  await run.answer('taken', 'hand-in')
  expect(project.filesOn((await run.ready()).branch)).toEqual(['README.md', 'mine.txt'])
  expect(project.git('log', '-1', '--format=%s', 'mine')).toBe('Mine')
})

test("a person's edits are kept when the member's hand-in overtakes them, and land when made before accepting", async () => {
  const meeting = scratchFolder()
  const project = newProject((cue) =>
    until(() => fs.existsSync(`${meeting}/taken`), 'the takeover').then(() => writeAndSubmit(cue)),
  )
  const verify = `touch ${meeting}/checking; until test -f ${meeting}/typed; do sleep 0.05; done`
  const run = await start(project, [task('a', { verify }), task('b', { dependsOn: 'a', needsAcceptance: true })])
  const type = async (index, file) =>
    fs.writeFileSync(path.join((await run.read()).tasks[index].attempt.seat.lane, file), 'x')
  await run.asked(1)
  await run.call('controlTask', { task: 'a', action: 'take' })
  fs.writeFileSync(`${meeting}/taken`, '')
  await until(() => fs.existsSync(`${meeting}/checking`), 'the check')
  await type(0, 'late.txt')
  fs.writeFileSync(`${meeting}/typed`, '')

  await run.gate('acceptance')
  await type(1, 'touch-up.txt')
  await run.answer('acceptance', 'accept')
  const { branch } = await run.ready()
  expect(project.filesOn(branch)).toEqual(['README.md', 'a.txt', 'b.txt', 'touch-up.txt'])
  const { tasks } = await run.when((now) => now.tasks[0].attempt.shelved)
  expect(project.filesOn(tasks[0].attempt.shelved.ref)).toContain('late.txt')
})

test('the member of a taken task keeps the right to hand in', async () => {
  let taken = false
  const project = newProject((cue) => until(() => taken, 'the takeover').then(() => writeAndSubmit(cue)))
  const run = await start(project, [task('a')])
  await run.asked(1)
  await run.call('controlTask', { task: 'a', action: 'take' })
  expect(runState(await run.read())).toBe('running')
  taken = true
  expect(project.filesOn((await run.ready()).branch)).toContain('a.txt')
})

test('cleaning removes only free lanes, follows no link, and keeps what was in them', async () => {
  const project = newProject((cue) => (cue.task === 'b' ? forever() : writeAndSubmit(cue)))
  const run = await start(project, [task('a'), task('b')])
  const { tasks } = await run.when((now) => now.tasks[0].state === 'completed' && now.tasks[1].attempt.seat)
  const [free, held] = tasks.map(({ attempt }) => attempt.seat.lane)
  fs.writeFileSync(path.join(free, 'by-hand.txt'), 'x'.repeat(5000))
  fs.symlinkSync(project.folder, path.join(free, 'outward'))
  expect(await engine.call('listLanes')).toContainEqual({ path: free, state: 'free', bytes: expect.closeTo(5300, -3) })

  expect(await engine.call('cleanLanes')).toMatchObject([{ path: held, state: 'in-use' }])
  expect([fs.existsSync(free), project.read('README.md')]).toEqual([false, '# Project\n'])
  expect(project.filesOn(project.git('for-each-ref', '--format=%(refname)', 'refs/control-room/lanes'))).toContain(
    'by-hand.txt',
  )
  await run.call('discardRun')
})

test("a check that is added while a person's hand-in is being checked must pass too", async () => {
  const project = newProject(({ step }) => (step === 0 ? [write('a.txt')] : forever()))
  const held = `until test -f '${project.folder}.go'; do sleep 0.05; done`
  const run = await start(project, [task('a', { verify: held })])
  await run.asked(2)
  await run.call('controlTask', { task: 'a', action: 'take' })
  await run.answer('taken', 'hand-in')
  await until(async () => (await run.call('getRun')).activities.a?.kind === 'verify', 'the check')
  await run.revise((plan) => plan.tasks[0].verify.push('false'))
  project.world.put(`${project.folder}.go`, '')

  const { branch, tasks } = await run.when(({ tasks }) => tasks[0].attempt.handIns[0].result)
  expect(tasks[0].attempt.handIns[0].objection).toMatchObject({ kind: 'check' })
  expect(project.filesOn(branch)).toEqual(['README.md'])
})

/** The ids of the sessions that DSH has stored for this run's first lane. */
async function storedInLane(project, run) {
  const { lane } = (await run.when(({ tasks }) => tasks[0].attempt?.seat)).tasks[0].attempt.seat
  const logs = `${project.world.dshHome}/sessions/*${lane.split(path.sep).slice(-2).join('-')}--/*/*.zstd`
  return fs.globSync(logs).map((log) => path.basename(path.dirname(log)))
}

test('a session that is stored for the next task serves it on another model too', async () => {
  const mayAnswer = Promise.withResolvers()
  const project = newProject((cue) => mayAnswer.promise.then(() => writeAndSubmit(cue)))
  const members = [{ name: 'ana' }, { name: 'bo', model: 'deepseek-v4-pro' }]
  const tasks = [task('a', { member: 'ana' }), task('b', { member: 'bo', dependsOn: 'a' })]
  const run = await start(project, tasks, { members })
  await until(async () => (await storedInLane(project, run)).length === 2, 'the next session')
  const stored = await storedInLane(project, run)
  mayAnswer.resolve()
  await run.ready()

  const { calls } = project.world.model
  expect(new Set(calls.map(({ session }) => session))).toEqual(new Set(stored))
  expect(calls[1]).toMatchObject({
    model: 'deepseek-v4-pro',
    text: expect.stringContaining('the deepseek-v4-pro model'),
  })
})

test('a session that was stored for a task that never came is not listed', async () => {
  const project = newProject(forever)
  const run = await start(project, [task('a'), task('b', { dependsOn: 'a' })])
  await until(async () => (await storedInLane(project, run)).length === 2, 'the next session')
  await run.asked(1)
  const [stored, [{ session: used }]] = [await storedInLane(project, run), project.world.model.calls]
  await run.call('discardRun')

  // A search on the command line indexes what is new first.
  await project.cli(0, 'search', 'Steer')
  const { sessions } = await engine.call('listSessions', { count: 1000 })
  expect(sessions.map(({ id }) => id).filter((id) => stored.includes(id))).toEqual([used])
})
