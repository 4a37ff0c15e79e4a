// A person steers a run that is under way, through the API that the app uses.
import { expect, test } from 'vitest'
import { runState } from '#shared/run/progress.ts'
import { sharedEngine } from '../support/engine.ts'
import { sharedWorld, task } from '../support/project.ts'
import { bash, call, forever, submit, write, writeAndSubmit } from '../support/script.ts'
import { until } from '../support/world.ts'

const newProject = sharedWorld()
const { engine, start } = sharedEngine(newProject)

test('a task that needs acceptance lands only once a person accepts it, and its dependents wait', async () => {
  const project = newProject(({ task: id, step }) => [bash(`echo v${step} > ${id}.txt`), submit()])
  const run = await start(project, [
    task('a', { needsAcceptance: true, verify: 'true' }),
    task('b', { dependsOn: 'a' }),
  ])
  const waiting = await run.when((now) => runState(now) === 'waiting')
  expect(project.filesOn(waiting.branch)).toEqual(['README.md'])
  expect((await run.call('getChanges', { task: 'a' })).files).toMatchObject([{ path: 'a.txt', status: 'added' }])

  await run.answer('acceptance', 'revise', 'Make it v1')
  const gate = await run.answer('acceptance', 'accept')
  await engine.call('answerGate', { gate: gate.id, answer: 'accept' })
  await expect(engine.call('answerGate', { gate: gate.id, answer: 'skip' })).rejects.toThrow('gateClosed')

  const { branch, tasks } = await run.ready()
  expect(project.lastSeenBy('a')).toContain('Make it v1')
  expect(project.show(branch, 'a.txt')).toBe('v1')
  expect(project.world.model.calls.map((one) => one.task)).toEqual(['a', 'a', 'b'])
  expect(tasks[0].attempt.handIns[1].checks).toHaveLength(1)
})

test('accepted work lands while its member is busy elsewhere', async () => {
  const project = newProject((cue) => (cue.task === 'b' ? forever() : writeAndSubmit(cue)))
  const run = await start(project, [task('a', { needsAcceptance: true }), task('b')], { members: [{ name: 'ana' }] })
  await run.asked(2)
  await run.answer('acceptance', 'accept')
  expect(project.filesOn((await run.when(({ tasks }) => tasks[0].state === 'completed')).branch)).toContain('a.txt')
  await run.call('discardRun')
})

test("a member's question becomes a gate, and the reply starts its next turn", async () => {
  const project = newProject((cue) =>
    cue.step === 0 ? [call('task_ask', { question: 'Keep cards?', options: ['Yes', 'No'] })] : writeAndSubmit(cue),
  )
  const run = await start(project, [task('a')])
  expect((await run.answer('question', 'reply', 'Never store one')).subject).toMatchObject({
    member: 'ana',
    options: ['Yes', 'No'],
  })
  await run.ready()
  expect(project.world.model.calls).toHaveLength(2)
  expect(project.lastSeenBy('a')).toContain('Never store one')
})

test('a command leaves the sandbox only as far as a person allows', async () => {
  const unconfined = (file) =>
    call('bash', {
      command: `echo x >> '${project.folder}/${file}'`,
      description: 'd',
      sandbox_permissions: 'danger-full-access',
      justification: 'It must',
    })
  const project = newProject(() => [...['once', 'once', 'always', 'always', 'never'].map(unconfined), submit()])
  const run = await start(project, [task('a')])
  expect((await run.answer('tool', 'allow')).subject).toMatchObject({
    tool: 'bash',
    detail: expect.stringContaining('/once'),
    reason: expect.stringContaining('It must'),
  })
  for (const answer of ['deny', 'allow-for-run', 'deny']) await run.answer('tool', answer)
  await run.ready()
  expect([project.read('once'), project.read('always'), project.git('status', '--porcelain')]).toEqual([
    'x\n',
    'x\nx\n',
    '?? always\n?? once',
  ])
})

test('a message reaches a working member, even one that was just handing in', async () => {
  let sent = false
  const project = newProject(async (cue) => {
    await until(() => sent, 'the message')
    return [bash(`echo v${cue.step} > a.txt`), submit()]
  })
  const run = await start(project, [task('a')])
  await run.asked(1)
  await run.call('sendMessage', { task: 'a', text: 'Task z: use tabs' })
  sent = true
  const { branch, posts } = await run.ready()
  expect(project.lastSeenBy('a')).toContain(' Task z: use tabs')
  expect([project.show(branch, 'a.txt'), !!posts[0].delivered]).toEqual(['v1', true])
})

test('a pause holds the next model request and cancels nothing; a stop ends the command that is running', async () => {
  let paused = false
  const project = newProject(async ({ step }) => {
    await until(() => paused, 'the pause')
    return [[write('a.txt')], [bash('touch began; sleep 600')], [bash('rm began'), submit()]][Math.min(step, 2)]
  })
  const run = await start(project, [task('a')])
  const changed = async () => (await run.call('getChanges', { task: 'a' })).files.map(({ path }) => path)
  await run.asked(1)
  await run.call('pauseRun', { paused: true })
  paused = true
  await expect.poll(changed).toEqual(['a.txt'])
  await expect.poll(async () => (await run.call('getRun')).activities).toEqual({})
  expect(project.world.model.calls).toHaveLength(1)

  await run.call('pauseRun', { paused: false })
  await expect.poll(changed).toEqual(['a.txt', 'began'])
  await run.call('stopRun')
  expect((await run.read()).tasks[0].state).toBe('pending')
  await run.call('pauseRun', { paused: false })
  expect(project.filesOn((await run.ready()).branch)).toEqual(['README.md', 'a.txt'])
})

test('a task can be stopped, cancelled with its dependents, and restarted with them', async () => {
  const project = newProject((cue) =>
    cue.task !== 'a' || cue.asked > 1 ? writeAndSubmit(cue) : cue.asked === 0 ? [write('half.txt')] : forever(),
  )
  const run = await start(project, [task('a'), task('b', { dependsOn: 'a' })])
  await run.asked(2)
  await run.call('controlTask', { task: 'a', action: 'stop' })
  expect(runState(await run.read())).toBe('waiting')
  await run.call('controlTask', { task: 'a', action: 'cancel' })
  expect((await run.ready()).tasks.map(({ state }) => state)).toEqual(['cancelled', 'cancelled'])

  await run.call('controlTask', { task: 'a', action: 'restart' })
  const { branch, tasks } = await run.ready()
  const { ref } = tasks[0].earlier[0].shelved
  expect([project.filesOn(branch), project.filesOn(ref)]).toEqual([
    ['README.md', 'a.txt', 'b.txt'],
    ['README.md', 'half.txt'],
  ])
  expect(project.lastSeenBy('a')).toContain(ref)
})

test('a running plan is edited in one batch, and a member whose contract changed is told', async () => {
  let revised = false
  const project = newProject(async (cue) => {
    await until(() => revised, 'the edit')
    return cue.task === 'a' && cue.step === 1 ? [write('extra.txt'), submit()] : writeAndSubmit(cue)
  })
  const run = await start(project, [task('a'), task('b', { dependsOn: 'a' })])
  await run.asked(1)
  const { planRevision } = await run.read()
  await expect(run.revise((plan) => void plan.tasks.shift())).rejects.toThrow('startedRemoved')
  await run.revise((plan) => {
    plan.tasks[0].verify = ['test -f extra.txt']
    plan.tasks[1] = task('c', { member: 'cy', dependsOn: 'a' })
    plan.members[1] = { name: 'cy' }
  })
  await expect(run.call('revisePlan', { planRevision, plan: {} })).rejects.toThrow('planClash')
  revised = true

  const { branch, tasks } = await run.ready()
  expect(project.filesOn(branch)).toEqual(['README.md', 'a.txt', 'c.txt', 'extra.txt'])
  expect(project.lastSeenBy('a')).toMatch(/contract has been revised[\s\S]*test -f extra\.txt/)
  expect([tasks[0].history[0].contract.verify, tasks[1].attempt.member]).toEqual([[], 'cy'])
  await expect(run.revise((plan) => void (plan.tasks[0].title = 'Late'))).rejects.toThrow('plan.finished')
})

test('removing a working member fences its attempt, saves its work and gives the task to another', async () => {
  const project = newProject((cue) => [[write('half.txt')], forever(), writeAndSubmit(cue)][cue.asked])
  const run = await start(project, [task('a')])
  await run.asked(2)
  await run.revise((plan) => void plan.members.shift())
  const { tasks, formerMembers } = await run.ready()
  expect([tasks[0].attempt.member, formerMembers[0].name]).toEqual(['bo', 'ana'])
  expect(project.filesOn(tasks[0].earlier[0].shelved.ref)).toContain('half.txt')
})

test('a member whose model failed goes on with the one that a person chose instead', async () => {
  const project = newProject((cue) => (cue.asked === 0 ? 401 : writeAndSubmit(cue)))
  const run = await start(project, [task('a')])
  await run.when((now) => runState(now) === 'waiting')
  await run.revise((plan) => void (plan.members[0].model = 'deepseek-v4-pro'))
  await run.answer('error', 'retry')
  await run.ready()
  expect(project.world.model.calls.map(({ model }) => model)).toEqual(['deepseek-v4-flash', 'deepseek-v4-pro'])
})

test('the changes list renames and binary files, and comments on them go to each author as a repair', async () => {
  const edits = {
    a: 'mv old.txt "new 名.txt"; printf "\\0\\1" > logo.bin',
    b: 'seq 1 400000 > big.txt; echo b > b.txt',
  }
  const project = newProject(({ task: id }) => [bash(edits[id] ?? `touch ${id}`), submit()], {
    'old.txt': 'kept\n'.repeat(20),
  })
  const run = await start(project, [task('a', { member: 'ana' }), task('b', { member: 'bo' })])
  await run.ready()
  const { from, to, files } = await run.call('getChanges')
  expect(files).toMatchObject([
    { path: 'b.txt', added: 1 },
    { path: 'big.txt', added: 400_000 },
    { path: 'logo.bin', binary: true },
    { path: 'new 名.txt', oldPath: 'old.txt', status: 'renamed' },
  ])
  const diffs = await Promise.all(
    files.map(({ path, oldPath }) => run.call('getFileDiff', { from, to, path, oldPath })),
  )
  expect(diffs).toMatchObject([
    { patch: expect.stringContaining('+b') },
    { kind: 'too-large' },
    { kind: 'binary', newSize: 2 },
    { kind: 'text' },
  ])

  const comments = ['b.txt', 'new 名.txt', 'big.txt'].map((path) => ({
    path,
    side: 'new',
    line: 1,
    quote: 'q',
    text: `Mend ${path}`,
  }))
  expect(await run.call('requestChanges', { comments })).toEqual(['b-repair-1', 'a-repair-1'])
  const { tasks } = await run.ready()
  expect(tasks.slice(2).map(({ attempt }) => attempt.member)).toEqual(['bo', 'ana'])
  expect(project.lastSeenBy('b-repair-1')).toMatch(/b\.txt:1 `q`: Mend b\.txt[\s\S]*Mend big\.txt/)
})
