// Providers that fail, contexts that fill, and budgets that run out.
import fs from 'node:fs'
import path from 'node:path'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { sharedWorld, task } from '../support/project.ts'
import { bash, call, submit, write, writeAndSubmit } from '../support/script.ts'
import { until } from '../support/world.ts'

const newProject = sharedWorld()

async function setting(project, key, value) {
  const before = (await project.cli(0, 'settings', key))[key]
  await project.cli(0, 'settings', key, JSON.stringify(value))
  onTestFinished(() => project.cli(0, 'settings', key, JSON.stringify(before)))
}

// DSH's own five retries would take 16 s before the engine hears of an outage.
beforeAll(async () => {
  const { world } = newProject(writeAndSubmit)
  world.put(
    '../dsh/settings.yaml',
    'llm-deepseek:\n  streamIdleTimeoutMs: 4000\n  retryPolicy: { mode: normal, maxRetries: 0 }\n',
  )
  await world.restartDsh()
  await until(async () => (await world.cli('doctor')).code === 0, 'the bridge')
})

test('a 429 holds back the whole team, which then goes on by itself', async () => {
  const project = newProject(async (cue) => {
    if (cue.asked > 0) return writeAndSubmit(cue)
    if (cue.task === 'a') return until(() => project.world.callsAbout('b').length, 'the teammate').then(() => 429)
    await command.printed(/Waits for the model provider/)
    return [bash('true')]
  })
  const command = project.start([task('a'), task('b')])
  await project.report(command)
  expect(project.world.callsAbout('b')[1].at - project.world.callsAbout('a')[0].answeredAt).toBeGreaterThan(1900)
})

test('a stream that is cut, and one that hangs, are each tried again', async () => {
  const project = newProject((cue) =>
    cue.asked > 0 ? writeAndSubmit(cue) : cue.task === 'a' ? { text: 'I will', isCut: true } : new Promise(() => {}),
  )
  expect(project.filesOn((await project.run([task('a'), task('b')])).branch)).toHaveLength(3)
})

test('a member with a fallback route goes on there', async () => {
  const project = newProject((cue) => (cue.asked === 0 ? 503 : writeAndSubmit(cue)))
  await project.run([task('a')], { members: { name: 'ana', fallback: 'deepseek-v4-pro' } })
  expect(project.world.model.calls.map(({ model }) => model)).toEqual(['deepseek-v4-flash', 'deepseek-v4-pro'])
})

test.for([401, { status: 429, error: 'Insufficient quota' }])(
  'a bad key or spent quota (%j) pauses the run at one gate',
  async (failure) => {
    const project = newProject(() => failure)
    const { gates, tasks } = await project.run([task('a'), task('b'), task('c'), task('d')], {}, 3)
    expect(gates).toMatchObject([{ kind: 'error', reason: expect.stringMatching(/AUTH|QUOTA/) }])
    expect(tasks.filter(({ waitingOn }) => !waitingOn)).toEqual([])
    expect(project.world.model.calls.length).toBeLessThanOrEqual(2)

    project.world.model.script = writeAndSubmit
    await project.cli(0, 'approve', gates[0].id)
    expect((await project.cli(0, 'resume')).state).toBe('ready')
  },
)

test('a full context hands over to a new session, briefed from what is stored', async () => {
  const project = newProject(({ step, messages }) => {
    if (messages[0].text.includes('You take over')) return [write('after.txt'), submit()]
    return step === 0
      ? [write('before.txt'), call('task_post', { text: 'Only after.txt is left' })]
      : { status: 400, error: 'This exceeds the maximum context length' }
  })
  const report = await project.run([task('a')])
  const calls = project.world.callsAbout('a')
  expect(calls.at(-1).session).not.toBe(calls[0].session)
  expect(calls.at(-1).text).toContain('Only after.txt is left')
  expect(project.filesOn(report.branch)).toEqual(['README.md', 'after.txt', 'before.txt'])
})

test('a member that would loop for ever is stopped by its budget, and goes on when a person extends it', async () => {
  const project = newProject(({ step }) => (step < 5 ? [bash(`echo ${step}`)] : [submit()]))
  await setting(project, 'taskCalls', 4)
  const { gates } = await project.run([task('a')], {}, 3)
  expect(gates).toMatchObject([{ kind: 'budget', task: 'a', reason: expect.stringContaining('4 model calls') }])
  await project.cli(0, 'approve', gates[0].id)
  expect((await project.cli(0, 'resume')).usage.calls).toBe(6)
})

test("once a run's money is spent nothing new starts, and the overshoot is shown after a restart too", async () => {
  const project = newProject(async (cue) =>
    until(() => project.world.model.calls.length >= 2, 'both').then(() => writeAndSubmit(cue)),
  )
  await setting(project, 'prices', [{ model: 'deepseek-v4-flash', input: 1000, cached: 0, output: 0 }])
  await setting(project, 'runMoney', 1)
  const { gates } = await project.run([task('a'), task('b'), task('c')], {}, 3)
  expect(gates[0].reason).toMatch(/^The run has cost [2-9]\.?\d* of its budget of 1\./)
  expect((await project.cli(3, 'resume')).gates).toEqual(gates)
  expect(project.world.callsAbout('c')).toEqual([])
})

test('a damaged database is named, and its backup brings the runs back', async () => {
  const project = newProject(writeAndSubmit)
  const { id } = await project.run([task('a')])
  fs.writeFileSync(path.join(project.world.dataFolder, 'control-room.db'), 'not a database'.repeat(1000))
  expect(await project.world.cli('status')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/damaged.*restore/),
  })

  const { keptAs } = await project.cli(0, 'restore')
  expect(fs.readFileSync(keptAs, 'utf8')).toContain('not a database')
  expect((await project.cli(0, 'deliver', id)).state).toBe('delivered')
})
