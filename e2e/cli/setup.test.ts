// Readying lanes, and running checks fairly.
import fs from 'node:fs'
import { expect, test } from 'vitest'
import { sharedEngine } from '../support/engine.ts'
import { sharedWorld, task } from '../support/project.ts'
import { scratchFolder } from '../support/scratch.ts'
import { bash, forever, submit, writeAndSubmit } from '../support/script.ts'
import { until, World } from '../support/world.ts'

const newProject = sharedWorld()
const { engine, start } = sharedEngine(newProject)
const approve = (project, setup) => engine.call('saveSetup', { workspace: project.folder, setup })

test('commands are suggested from the manifests, and plans inherit them only once they are approved', async () => {
  const project = newProject(writeAndSubmit, { 'package.json': '\uFEFF{"scripts":{"test":"test -f a.txt"}}' })
  const implementation = task('a', { kind: 'implementation', objective: 'o', acceptance: 'a', inScope: 'a.txt' })
  expect(await project.cli(0, 'setup', '--workspace', project.folder)).toMatchObject({
    approved: false,
    checks: ['npm test'],
  })
  expect((await project.start([implementation])).code).toBe(2)

  await project.cli(0, 'setup', '--workspace', project.folder, '--prepare', '', '--approve')
  expect((await project.run([implementation])).tasks[0].checks).toMatchObject([{ command: 'npm test', exitCode: 0 }])
})

test('chosen ignored files reach every lane, and never land', async () => {
  const steps = [
    'cp config/local.ini a.txt; echo > .gitignore; ln -sf /dev/null config/local.ini',
    'git show HEAD:.gitignore > .gitignore',
  ]
  const project = newProject(({ step }) => [bash(steps[step]), submit()], { '.gitignore': 'local.ini\n' })
  project.put('config/local.ini', 'mine\n')
  await expect(approve(project, { copy: ['README.md', '../x'] })).rejects.toThrow(/README\.md.*\.\.\/x/)
  await approve(project, { copy: ['.\\config\\local.ini'] })

  const report = await project.run([task('a', { verify: 'grep mine config/local.ini' })])
  expect(project.filesOn(report.branch)).toEqual(['.gitignore', 'README.md', 'a.txt'])
  expect([project.show(report.branch, 'a.txt'), project.read('config/local.ini')]).toEqual(['mine', 'mine\n'])
})

test('each lane has a port and a temporary folder of its own', async () => {
  const project = newProject(async ({ task: id }) => {
    await until(() => project.world.model.calls.length >= 2, 'both members')
    return [bash(`touch "$TMPDIR/x" && echo $PORT $TMPDIR > ${id}.txt`), submit()]
  })
  const { branch } = await project.run([task('a'), task('b')])
  expect(new Set(['a.txt', 'b.txt'].flatMap((file) => project.show(branch, file).split(' '))).size).toBe(4)
})

test('a check that fails beside another is tried again alone, and nobody is blamed', async () => {
  const meeting = scratchFolder()
  const project = newProject(writeAndSubmit)
  // The first go of each waits for the other's, and then fails.
  const verify = (id) =>
    `test -f ${meeting}/${id} && exit 0; touch ${meeting}/${id}; until test -f ${meeting}/a -a -f ${meeting}/b; do sleep 0.05; done; false`
  const { tasks } = await (
    await start(project, [task('a', { verify: verify('a') }), task('b', { verify: verify('b') })])
  ).ready()
  expect(project.world.model.calls).toHaveLength(2)
  expect(tasks.map(({ attempt }) => attempt.handIns[0].checks)).toMatchObject([
    [{ triedAlone: true }],
    [{ triedAlone: true }],
  ])
})

test('an exclusive check runs with no other beside it', async () => {
  const project = newProject(writeAndSubmit)
  await approve(project, { exclusive: ['sleep 0.3'] })
  const { tasks } = await (
    await start(project, [task('a', { verify: 'sleep 0.3' }), task('b', { verify: 'sleep 0.31' })])
  ).ready()
  const [first, second] = tasks
    .map(({ attempt }) => attempt.handIns[0].checks[0])
    .toSorted((a, b) => a.startedAt - b.startedAt)
  expect(second.startedAt).toBeGreaterThanOrEqual(first.startedAt + first.ms)
})

test("a check's output shows while it runs", async () => {
  const project = newProject(writeAndSubmit)
  const run = await start(project, [task('a', { verify: 'echo step-$((6*7)); sleep 600' })])
  await expect.poll(async () => (await run.call('getRun')).activities.a?.output).toBe('step-42\n')
  await run.call('discardRun')
})

test('what already fails is shown before approval and at a refusal, and can be run again or waived', async () => {
  const project = newProject(writeAndSubmit)
  const staged = await project.report(
    project.start([task('a', { verify: ['echo broken-$((6*7)); false', 'true'] })], {}, []),
  )
  expect((await project.cli(1, 'check')).checks).toMatchObject([
    { exitCode: 1, output: 'broken-42\n' },
    { exitCode: 0 },
  ])

  const answer = async (gates, given, code) => (
    await project.cli(0, 'approve', gates[0].id, '--answer', given),
    project.cli(code, 'resume')
  )
  const refused = await answer(staged.gates, 'approve', 3)
  expect(project.lastSeenBy('a')).toContain('also fails on the base commit')
  expect(refused.gates).toMatchObject([
    { kind: 'refusals', evidence: expect.stringContaining('also fails on the base') },
  ])
  const ready = await answer((await answer(refused.gates, 'rerun', 3)).gates, 'waive', 0)
  expect([project.world.model.calls.length, ready.gates[0].evidence]).toEqual([
    3,
    expect.stringContaining('Waived: echo broken'),
  ])
})

test("a run's result opens prepared, and what a person changed there is saved when it moves on", async () => {
  const project = newProject((cue) => (cue.task === 'a' ? writeAndSubmit(cue) : forever()), {
    '.gitignore': 'installed\n',
  })
  const run = await start(project, [task('a', { needsAcceptance: true }), task('b')], { prepare: 'touch installed' })
  const { path } = await project.cli(0, 'try', '--print')
  fs.writeFileSync(`${path}/mine.txt`, 'x')
  await run.answer('acceptance', 'accept')
  await run.when(({ tasks }) => tasks[0].state === 'completed')

  await project.cli(0, 'try', '--print')
  expect(fs.readdirSync(path)).toEqual(expect.arrayContaining(['installed', 'a.txt']))
  expect(project.filesOn(project.git('for-each-ref', '--format=%(refname)', 'refs/control-room/lanes'))).toContain(
    'mine.txt',
  )
  await run.call('discardRun')
})

test('Git LFS that is not set up, and a submodule that is not checked out, are refused by name', async () => {
  const project = newProject(writeAndSubmit, { 'art/.gitattributes': '*.png filter=lfs\n', '.gitmodules': '' })
  project.git('config', 'filter.lfs.smudge', '')
  project.git('update-index', '--add', '--cacheinfo', `160000,${project.git('rev-parse', 'HEAD')},vendor/lib`)
  project.git('commit', '--message', 'Add a submodule')
  expect(await project.start([task('a')])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/vendor\/lib[\s\S]*art\/\.gitattributes uses Git LFS/),
  })
})

test('by default no lane is below a hidden folder of ours, where many tools refuse to serve or test files', async () => {
  await using own = await World.create()
  const plan = own.put('../plan.json', JSON.stringify({ goal: 'Test', members: ['ana'], tasks: [task('a')] }))
  delete own.env.DSH_CONTROL_ROOM_HOME
  await own.startDsh()
  await own.cli('connect')
  expect(await own.cli('run', plan, '--approve')).toMatchObject({ code: 0 })
  const lane = own.git('worktree', 'list', '--porcelain').match(/(?<=worktree ).*lane-1/)[0]
  expect(lane.replace(own.env.HOME, '')).not.toContain('/.')
})
