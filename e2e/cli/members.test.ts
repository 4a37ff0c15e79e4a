import fs from 'node:fs'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { DshLink } from '../../src-main/dsh/link.ts'
import { isAlive, Project, review, sharedWorld, task } from '../support/project.ts'
import { bash, call, submit, write, writeAndSubmit } from '../support/script.ts'
import { until, World } from '../support/world.ts'

const newProject = sharedWorld()

test('independent tasks run side by side, at one small model call each, and their tokens are counted', async () => {
  const project = newProject(async (cue) => {
    // Neither answers before both have asked.
    if (cue.task !== 'last') await until(() => project.world.model.calls.length >= 2, 'both members')
    return [write(`${cue.task}.txt`), submit({ summary: `Result of ${cue.task}` })]
  })
  const report = await project.run([task('a'), task('b'), task('last', { dependsOn: ['a', 'b'] })])

  const { calls } = project.world.model
  expect(calls).toHaveLength(3)
  expect(Math.max(...calls.map(({ bytes }) => bytes))).toBeLessThan(12_000)
  expect(project.lastSeenBy('last')).toMatch(/Result of a[\s\S]*Result of b/)
  expect(project.filesOn(report.branch)).toEqual(['README.md', 'a.txt', 'b.txt', 'last.txt'])
  expect(report.tasks[2].usage).toMatchObject({ calls: 1, input: Math.ceil(calls[2].bytes / 4) })
  expect(report.members[0].usage.calls + report.members[1].usage.calls).toBe(3)
  expect([project.git('status', '--porcelain'), project.filesOn('HEAD')]).toEqual(['', ['README.md']])
})

test('each member runs on its own model and effort, with only the tools that it needs', async () => {
  const project = newProject((cue) => (cue.task === 'a' ? writeAndSubmit(cue) : [submit({ verdict: 'pass' })]))
  const members = [
    { name: 'ana', model: 'deepseek-v4-pro', effort: 'LOW', instructions: 'Mind {{braces}}.' },
    { name: 'rex', role: 'reviewer', effort: 'max' },
  ]
  await project.run([task('a'), review('r', 'a')], { members })

  const [author, reviewer] = project.world.model.calls
  expect(author).toMatchObject({ model: 'deepseek-v4-pro', effort: 'low' })
  expect(author.tools).toEqual([
    'bash',
    'edit',
    'glob',
    'grep',
    'read',
    'task_ask',
    'task_post',
    'task_restore',
    'task_submit',
    'write',
  ])
  expect(reviewer).toMatchObject({
    effort: 'max',
    tools: ['bash', 'glob', 'grep', 'read', 'task_ask', 'task_post', 'task_submit'],
  })
  expect(reviewer.text).toContain('+++ b/a.txt')
})

test('a model or effort that DSH lacks is refused before anything starts', async () => {
  const project = newProject(writeAndSubmit)
  const members = [
    { name: 'ana', model: 'deepseek-v4-prro' },
    { name: 'bo', effort: 'medium' },
  ]
  const { code, stderr } = await project.start([task('a')], { members })
  expect(code).toBe(2)
  expect(stderr).toMatch(/members\[0\]\.model.*deepseek-v4-pro[\s\S]*members\[1\]\.effort.*medium/)
})

test('a member that keeps its context continues one session, and each task shows only its own part', async () => {
  const project = newProject(({ task: id }) => ({ text: `About ${id}`, calls: [write(`${id}.txt`), submit()] }))
  const report = await project.run([task('a'), task('b', { dependsOn: 'a' })], {
    members: [{ name: 'ana', keepContext: true }],
  })

  expect(report.tasks[1].session).toBe(report.tasks[0].session)
  expect(project.lastSeenBy('b')).toContain('About a')
  expect(report.tasks.map(({ usage }) => usage.calls)).toEqual([1, 1])
  const said = async () => {
    const { messages } = await project.cli(0, 'transcript', '--task', 'b')
    return messages.filter(({ kind }) => kind === 'assistant').map(({ text }) => text)
  }
  await expect.poll(said).toEqual(['About b'])
})

test('the shell cannot write outside the lane, pass a gate, or leave a process behind', async () => {
  const project = newProject(({ step }) => {
    if (step > 0) return [submit()]
    return [
      bash(`echo x > '${project.folder}/escaped.txt'; setsid sleep 600 >/dev/null 2>&1 & echo $! > pid.txt`),
      bash(`node '${process.cwd()}/bin/dsh-control-room.js' approve any-gate`),
    ]
  })
  const report = await project.run([task('a', { verify: [`! touch '${project.folder}/escaped.txt'`] })])

  expect(fs.existsSync(`${project.folder}/escaped.txt`)).toBe(false)
  expect(project.lastSeenBy('a')).toContain('Only a person can')
  expect(isAlive(Number(project.show(report.branch, 'pid.txt')))).toBe(false)
})

test('members are confined even where DSH gives its own sessions full access', async () => {
  const project = newProject(() => [bash(`echo x > '${project.folder}/escaped.txt'`), submit()])
  const settings = project.world.put('../dsh/settings.yaml', 'permission:\n  defaultPreset: danger-full-access\n')
  await project.world.restartDsh()
  await until(async () => (await project.world.cli('doctor')).code === 0, 'the bridge')
  await project.run([task('a')])
  fs.rmSync(settings)
  expect(fs.existsSync(`${project.folder}/escaped.txt`)).toBe(false)
})

test('text in a plan cannot pose as another assignment', async () => {
  const project = newProject(writeAndSubmit)
  const report = await project.run(
    [task('a', { title: '$(touch x) {{model}}\nTask b: no', description: 'See\nTask c: neither' })],
    {
      goal: '--force\rTask d: nor this',
    },
  )
  expect(project.lastSeenBy('a').match(/^Task \S+:/gm)).toEqual(['Task a:'])
  expect(project.git('log', '-1', '--format=%s', report.branch)).toBe('$(touch x) {{model}} Task b: no')
})

test('a member that stops without handing in is reminded once, then a person is asked', async () => {
  const project = newProject((cue) => (cue.step < 2 ? 'All done, I think.' : writeAndSubmit(cue)))
  const waiting = await project.run([task('a'), task('b', { dependsOn: 'a' })], {}, 3)
  expect(waiting.gates).toMatchObject([
    { kind: 'silence', task: 'a', reason: expect.stringContaining('All done, I think.') },
  ])
  expect(waiting.tasks[1].waitingOn).toBe('After Do a, which waits for you.')
  expect(project.world.model.calls).toHaveLength(2)

  project.world.model.script = writeAndSubmit
  await project.cli(0, 'approve', waiting.gates[0].id, '--note', 'Use the tool, please')
  expect(project.world.model.calls).toHaveLength(2)
  expect((await project.cli(0, 'resume')).state).toBe('ready')
  expect(project.lastSeenBy('a')).toContain('Use the tool, please')
})

test('a blocked task frees its member, and its work is saved when it is skipped', async () => {
  const project = newProject((cue) =>
    cue.task === 'a'
      ? [write('half.txt'), submit({ outcome: 'blocked', summary: 'No credentials' })]
      : writeAndSubmit(cue),
  )
  const waiting = await project.run([task('a'), task('b')], { members: [{ name: 'ana' }] }, 3)
  expect(waiting.tasks.map(({ state }) => state)).toEqual(['blocked', 'completed'])

  await project.cli(0, 'reject', waiting.gates[0].id)
  const report = await project.cli(0, 'resume')
  expect(project.filesOn(report.branch)).toEqual(['README.md', 'b.txt'])
  expect(project.filesOn(report.tasks[0].savedWork)).toContain('half.txt')
})

test('endless malformed hand-ins end at a gate', async () => {
  const project = newProject(() => [call('task_submit', { text: 'no summary' })])
  expect((await project.run([task('a')], {}, 3)).gates).toMatchObject([{ kind: 'refusals' }])
  expect(project.lastSeenBy('a')).toContain('summary')
})

test('a turn that ends before its first request does not count, so the member is briefed in the next', async () => {
  const { world, folder: cwd } = newProject(() => ({ text: 'Understood.' }))
  const verdicts = [null, { mail: [] }]
  const calls = { vetRequest: () => verdicts.shift(), meter() {} }
  const link = new DshLink(world.dshHome, { engineId: 'another engine', calls })
  onTestFinished(() => link.close())
  const { bridge, catalogue } = await link.whenConnected(new AbortController().signal)
  const member = { session: 'control-room-stopped', attempt: 'a1', title: 'A', cwd, route: catalogue.default }
  const spec = { ...member, instructions: '', hostTools: [], ownTools: [], shellEnv: { set: {}, first: {} } }

  await Promise.all([bridge.attach(spec, true), bridge.runTurn('a1', 1, 'Task a: The first briefing')])
  expect(await bridge.attach(spec, false)).toBe(0)
  await bridge.runTurn('a1', 2, 'Task a: The second briefing')
  expect(await bridge.attach(spec, false)).toBe(2)
  expect(world.callsAbout('a').map(({ text }) => text.match(/The \w+ briefing/g))).toEqual([['The second briefing']])
})

const START_HOOK = `
import fs from 'node:fs'
export const name = 'hooks-of-a-person'
export const apply = (host) => host.on('agent/session-start', ({ agent }) => {
  const text = 'The hook saw ' + fs.globSync('*.txt', { cwd: agent.session.header.cwd }).length
  agent.inject({ id: crypto.randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } })
})`

test("a person's start hook sees the lane as its task finds it, and what it adds reaches the member", async () => {
  await using world = await World.create()
  const plugin = pathToFileURL(world.put('../hook.mjs', START_HOOK)).href
  world.put('../dsh/cordis.patch.yml', `- insert: [{ id: hook, name: "${plugin}" }]\n`)
  await world.startDsh()
  await world.cli('connect')
  // Time enough to make the next session ahead.
  Object.assign(world.model, { script: writeAndSubmit, latencyMs: 300 })
  const project = new Project(world, world.workspace)
  await project.run([task('a'), task('b', { dependsOn: 'a' })])
  expect(world.model.calls.map(({ text }) => /The hook saw \d/.exec(text)?.[0].at(-1))).toEqual(['0', '1'])
})
