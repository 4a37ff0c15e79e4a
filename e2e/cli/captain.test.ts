import fs from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { build, review, sharedWorld, task } from '../support/project.ts'
import { bash, call, submit, write, writeAndSubmit } from '../support/script.ts'

const newProject = sharedWorld()
const propose = (args) => call('plan_propose', args)
const TEAM = [{ name: 'ana', role: 'backend' }]
const gateOf = (report, kind) => report.gates.find((gate) => gate.kind === kind)
const idsOf = (report) => report.tasks.map(({ id }) => id)

test('a goal becomes a plan, and is sent back, with none of its commands run before approval', async () => {
  const plans = {
    plan: [
      [
        write('README.md'),
        bash('touch x'),
        propose({ goal: 'x', members: TEAM, tasks: [task('a', { dependsOn: 'ghost', titel: 'A' })] }),
      ],
      [call('task_ask', { question: 'Which greeting?' })],
      [propose({ goal: 'Other words', prepare: ['exit 7'], members: TEAM, tasks: [task('a'), task('b')] })],
    ],
    'plan-2': [[propose({ remove: 'b', tasks: [task('c', { dependsOn: ['a'] })] })]],
  }
  const project = newProject((cue) => plans[cue.task]?.shift() ?? writeAndSubmit(cue), {
    'package.json': '{"scripts":{"test":"node --test"}}',
  })
  const notes = project.world.put('../需求 1.md', 'Be polite')

  const asking = await project.cli(3, 'run', '--goal', '加一个问候', '--workspace', project.folder, '--attach', notes)
  const [first, second] = project.world.callsAbout('plan')
  expect(first.tools.filter((name) => !name.includes('_')).toSorted()).toEqual(['glob', 'grep', 'read'])
  expect(first.text).toMatch(/package\.json[^]*npm test/)
  const copy = /- (\/.*需求 1\.md)/.exec(first.text)![1]
  expect(fs.readFileSync(copy, 'utf8')).toBe('Be polite')
  expect(second.text).toMatch(/tasks\[a\]\.titel[^]*ghost/)

  await project.cli(0, 'approve', gateOf(asking, 'question').id, '--note', 'Hello')
  const staged = await project.cli(3, 'resume')
  expect(staged).toMatchObject({ state: 'staged', goal: '加一个问候' })
  expect(idsOf(staged)).toEqual(['plan', 'a', 'b'])

  expect((await project.world.cli('approve', gateOf(staged, 'plan').id, '--answer', 'revise')).code).toBe(2)
  await project.cli(0, 'approve', gateOf(staged, 'plan').id, '--answer', 'revise', '--note', 'Drop b')
  const revised = await project.cli(3, 'resume')
  expect(project.lastSeenBy('plan-2')).toContain('Drop b')
  expect(idsOf(revised)).toEqual(['plan', 'plan-2', 'a', 'c'])
  expect(project.git('status', '--porcelain')).toBe('')

  expect(await project.world.cli('reject', gateOf(revised, 'plan').id, '--note', 'Drop c')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--answer revise'),
  })
  await project.cli(0, 'approve', gateOf(revised, 'plan').id)
  expect((await project.cli(3, 'resume')).gates.map(({ kind }) => kind)).toEqual(['prepare'])

  await project.cli(0, 'discard', revised.id.slice(0, 7).toUpperCase())
  expect([fs.existsSync(copy), fs.existsSync(notes)]).toEqual([false, true])
})

test('a rule that names no model of DSH stops the captain and the plan gate, with no model call', async () => {
  const project = newProject(writeAndSubmit)
  await project.cli(0, 'settings', 'modelRules', '[{"match":"*","model":"ghost"}]')
  onTestFinished(() => project.cli(0, 'settings', 'modelRules', '[]'))

  expect(await project.world.cli('run', '--goal', 'Greet', '--workspace', project.folder)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/captain cannot start.*ghost/),
  })
  const { gates } = await project.run([task('a')], {}, 3)
  expect(gates).toMatchObject([{ kind: 'plan', evidence: expect.stringMatching(/^ana and bo cannot start.*ghost/) }])
  expect(project.world.model.calls).toEqual([])
})

test('a request on a ready run changes nothing until its proposal is approved', async () => {
  const plans = [[propose({ tasks: [task('d')] })], [propose({ tasks: [task('e')] })]]
  const project = newProject((cue) => (cue.task === 'plan-2' ? plans.shift()! : writeAndSubmit(cue)))
  await project.run([task('a')])

  await project.cli(0, 'ask', 'Also', 'add', 'd')
  const proposed = await project.cli(3, 'resume')
  expect(idsOf(proposed)).toEqual(['a', 'plan-2'])
  expect(gateOf(proposed, 'proposal').evidence).toContain('Adds Do d.')

  await project.cli(0, 'ask', 'No, e')
  await project.cli(0, 'approve', gateOf(await project.cli(3, 'resume'), 'proposal').id)
  const ready = await project.cli(0, 'resume')
  expect(project.filesOn(ready.branch)).toEqual(['README.md', 'a.txt', 'e.txt'])
})

test('a design adds tasks behind an approval, and its document is its own', async () => {
  const design = (text) => call('artifact_write', { name: 'plan.md', text })
  const designs = {
    design: [
      [propose({ tasks: [build('x', ['x.txt'], ['true'])], remove: ['check'] })],
      [design('First'), propose({ tasks: [build('x', ['x.txt'], ['true'])] })],
    ],
    'design-repair-1': [[design('Second'), propose({ remove: ['x'], tasks: [build('y', ['y.txt'], ['true'])] })]],
  }
  const project = newProject((cue) => {
    if (cue.task === 'check') return [submit({ verdict: 'pass' })]
    if (cue.task !== 'y') return designs[cue.task].shift()
    return cue.n === 0 ? [call('artifact_write', { name: 'PLAN.md', text: 'Mine' })] : writeAndSubmit(cue)
  })
  const members = [...TEAM, { name: 'al', role: 'architect', tools: ['read'] }, { name: 'rex', role: 'reviewer' }]
  const tasks = [
    task('design', { kind: 'plan', member: 'al', objective: 'Design it', artifacts: 'PLAN.md' }),
    task('go', { kind: 'approval', dependsOn: 'design' }),
    review('check', 'design', { dependsOn: 'go' }),
  ]

  const waiting = await project.run(tasks, { members }, 3)
  expect(project.lastSeenBy('design')).toMatch(/PLAN\.md has not been written[^]*“check” is not for this task/)
  expect(waiting.tasks.find(({ id }) => id === 'x')).toMatchObject({ state: 'pending', dependsOn: ['go'] })

  await project.cli(0, 'approve', gateOf(waiting, 'plan').id, '--answer', 'revise', '--note', 'Call it y')
  await project.cli(0, 'approve', gateOf(await project.cli(3, 'resume'), 'plan').id)
  const ready = await project.cli(0, 'resume')
  expect(project.filesOn(ready.branch)).toEqual(['README.md', 'y.txt'])
  expect(project.lastSeenBy('check')).toMatch(/Second[^]*Under review\n- y, commit/)
  expect((await project.cli(0, 'artifacts', 'PLAN.md')).text).toBe('Second')
})

test('a captain who was at work when the engine was killed hands in to the next one', async () => {
  const thinking = Promise.withResolvers<void>()
  const project = newProject(async () => {
    await thinking.promise
    return [propose({ goal: 'Greet', members: TEAM, tasks: [task('greet')] })]
  })
  const first = project.world.cli(
    'run',
    '--goal',
    'Greet',
    '--template',
    'implement-verify',
    '--workspace',
    project.folder,
  )
  await expect.poll(() => project.world.callsAbout('plan')).toHaveLength(1)
  await first.kill('SIGKILL')
  thinking.resolve()

  const staged = await project.cli(3, 'resume')
  expect([staged.state, idsOf(staged)]).toEqual(['staged', ['plan', 'greet']])
  expect(project.world.callsAbout('plan')).toHaveLength(1)
})
