import fs from 'node:fs'
import { expect, test } from 'vitest'
import { isAlive, sharedWorld, task } from '../support/project.ts'
import { bash, submit, write, writeAndSubmit } from '../support/script.ts'
import { until } from '../support/world.ts'

const newProject = sharedWorld()

/** A check that says when it has begun, and ends when the test lets it. */
function heldCheck(project) {
  const folder = fs.mkdtempSync('/tmp/held-check-')
  return {
    command: `touch ${folder}/begun; until test -f '${project.folder}.go'; do sleep 0.05; done`,
    begun: () =>
      until(() => fs.existsSync(`${folder}/begun`), 'the check').then(() => fs.rmSync(folder, { recursive: true })),
    letGo: () => fs.writeFileSync(`${project.folder}.go`, ''),
  }
}

test('a hand-in outlives an engine that is killed during its check', async () => {
  const project = newProject(writeAndSubmit)
  const check = heldCheck(project)
  const first = project.start([task('a', { verify: check.command }), task('b', { dependsOn: 'a' })])
  await check.begun()
  await first.kill()
  check.letGo()

  expect((await project.cli(0, 'status')).tasks[0].waitingOn).toContain('Nothing is driving the run')
  const report = await project.cli(0, 'resume')
  expect(project.world.model.calls.map((call) => call.task)).toEqual(['a', 'b'])
  expect(project.git('rev-list', '--count', report.branch)).toBe('3')
})

test.for(['SIGKILL', 'SIGTERM'])(
  'a run waits for a DSH that ends by %s, and goes on in the same session',
  async (signal) => {
    const project = newProject((cue) => {
      if (cue.asked === 0) return [write('before.txt')]
      return cue.asked === 1 ? new Promise(() => {}) : [write('after.txt'), submit()]
    })
    const command = project.start([task('a')])
    await until(() => project.world.model.calls.length === 2, 'the second request')
    await project.world.killDsh(signal)
    await command.printed(/Waiting for it to return/)
    expect((await project.cli(0, 'status')).tasks[0].waitingOn).toBe('Waits for DSH to be connected.')
    await project.world.startDsh()

    const report = await project.report(command)
    expect(project.filesOn(report.branch)).toEqual(['README.md', 'after.txt', 'before.txt'])
    expect(new Set(project.world.model.calls.map((call) => call.session)).size).toBe(1)
    expect(project.lastSeenBy('a')).toContain('may or may not have run')
  },
)

test('a check that DSH takes down with it is run again, and nobody is blamed', async () => {
  const project = newProject(writeAndSubmit)
  const check = heldCheck(project)
  const command = project.start([task('a', { verify: check.command })])
  await check.begun()
  await project.world.killDsh('SIGTERM')
  check.letGo()
  await project.world.startDsh()

  expect((await project.report(command)).tasks[0].checks).toMatchObject([{ exitCode: 0 }])
  expect(project.world.model.calls).toHaveLength(1)
})

test('a command takes over from the one whose engine it was using', async () => {
  const project = newProject(async (cue) => {
    const other = cue.task === 'a' ? () => project.world.callsAbout('b').length > 0 : () => firstEnded
    await until(other, 'the other command')
    return writeAndSubmit(cue)
  })
  let firstEnded = false
  const first = project.start([task('a')])
  await until(() => project.world.model.calls.length === 1, 'the first run')
  const second = project.start([task('b')])
  const reports = [await project.report(first)]
  firstEnded = true
  reports.push(await project.report(second))

  expect(reports.map(({ branch }) => project.filesOn(branch).at(-1))).toEqual(['a.txt', 'b.txt'])
  expect(project.world.model.calls).toHaveLength(2)
})

test('discarding a run stops its member and keeps what it had written', async () => {
  const project = newProject(({ step }) => (step === 0 ? [write('half.txt')] : new Promise(() => {})))
  const command = project.start([task('a')])
  await until(() => project.world.model.calls.length === 2, 'the second request')
  await project.cli(0, 'discard', (await project.cli(0, 'status')).id)
  expect((await command).code).toBe(1)
  expect(project.filesOn((await project.cli(0, 'status')).tasks[0].savedWork)).toContain('half.txt')
})

test.for(['a discard', 'a killed DSH'])("a member's command does not outlive %s", async (ending) => {
  const project = newProject(({ asked }) => (asked === 0 ? [bash('sleep 600 & echo $! > pid.txt; wait')] : [submit()]))
  const command = project.start([task('a')])
  const file = await until(
    () => fs.globSync(`${project.world.dataFolder}/lanes/*/*/pid.txt`).find((one) => fs.statSync(one).size > 0),
    'the command',
  )
  const pid = Number(fs.readFileSync(file, 'utf8'))
  fs.rmSync(file)
  if (ending === 'a discard') await project.cli(0, 'discard', (await project.cli(0, 'status')).id)
  else await project.world.restartDsh()
  await expect.poll(() => isAlive(pid)).toBe(false)
  await command
})

test.for([
  ['git has lost track of', (project) => `${project.folder}/.git/worktrees`, false],
  ['has been deleted', (project) => `${project.world.dataFolder}/lanes`, true],
])('work in a lane that %s is not lost in silence', async ([, victim, isRedone]) => {
  const project = newProject(({ asked, messages }) => {
    if (asked === 0) return [write('half.txt'), submit({ outcome: 'blocked' })]
    return messages.some(({ text }) => text.includes('Make them again'))
      ? [bash('touch half.txt redone.txt'), submit()]
      : [submit()]
  })
  const { gates } = await project.run([task('a')], {}, 3)
  fs.rmSync(victim(project), { recursive: true })
  await project.cli(0, 'approve', gates[0].id)
  const files = project.filesOn((await project.cli(0, 'resume')).branch)
  expect([files.includes('half.txt'), files.includes('redone.txt')]).toEqual([true, isRedone])
})
