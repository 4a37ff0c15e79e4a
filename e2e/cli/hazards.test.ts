// Ways in which agent teams are known to stall or lose work, where no other test meets them.
import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { sharedEngine } from '../support/engine.ts'
import { sharedWorld, task } from '../support/project.ts'
import { forever, submit, write, writeAndSubmit } from '../support/script.ts'
import { until } from '../support/world.ts'

const newProject = sharedWorld()
const { engine, start } = sharedEngine(newProject)
const team = (size) => ({ members: Array.from({ length: size }, (_, index) => ({ name: `m${index}` })) })

test('a member that DSH cannot start opens a gate with the cause, and starts once that is mended', async () => {
  const project = newProject(writeAndSubmit)
  const sessions = path.join(project.world.dshHome, 'sessions')
  fs.rmSync(sessions, { recursive: true, force: true })
  fs.writeFileSync(sessions, 'not a folder')

  const run = await start(project, [task('a')])
  expect((await run.gate('error')).subject.detail).toMatch(/ENOTDIR|EEXIST/)
  fs.rmSync(sessions)
  await project.world.restartDsh()
  await run.answer('error', 'yes')
  expect(project.filesOn((await run.ready()).branch)).toContain('a.txt')
})

test('idle members and a question about progress cost no extra attempt', async () => {
  let asked = false
  const project = newProject(async (cue) => {
    await until(() => asked, 'the question')
    return writeAndSubmit(cue)
  })
  const run = await start(project, [task('a'), task('b')], team(5))
  await run.asked(2)
  await run.call('sendMessage', { task: 'a', text: 'How far are you?' })
  asked = true
  await run.ready()

  const events = await run.call('getEvents')
  expect(events.filter(({ type }) => type === 'attempt.started')).toHaveLength(2)
  expect(project.world.callsAbout('b')).toHaveLength(1)
})

test('of two reassignments at once, one wins and the other is told', async () => {
  const project = newProject(forever)
  const run = await start(project, [task('a', { member: 'm0' })], team(3))
  await run.asked(1)

  const outcomes = await Promise.allSettled(
    ['m1', 'm2'].map((name) => run.revise((plan) => (plan.tasks[0].member = name))),
  )
  expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected'])
  const member = outcomes[0].status === 'fulfilled' ? 'm1' : 'm2'
  await run.asked(2)
  expect((await run.read()).tasks[0]).toMatchObject({ member, attempt: { member } })
  await run.call('discardRun')
})

test('eight members are stopped while a conversation of 100,000 entries opens', async () => {
  const project = newProject((cue) => (cue.task === 'long' ? writeAndSubmit(cue) : forever()))
  const others = Array.from({ length: 8 }, (_, index) => task(`t${index}`, { dependsOn: 'long' }))
  const run = await start(project, [task('long'), ...others], team(8))
  await run.asked(9)

  const { session } = (await run.read()).tasks[0].attempt.seat
  const [folder] = fs.globSync(`${project.world.dshHome}/sessions/*/${session}`)
  const content = (text) => [{ type: 'text', text }]
  const rows = [
    { type: 'session', version: 3, id: session },
    { type: 'user/message', data: { content: content('Task long: Do long'), source: { kind: 'user' } } },
    ...Array.from({ length: 99_999 }, (_, index) => ({
      type: 'assistant/message',
      data: { message: { content: content(`Step ${index}`) } },
    })),
  ]
  fs.writeFileSync(path.join(folder, 'session.v3.jsonl'), rows.map((row) => `${JSON.stringify(row)}\n`).join(''))

  const [{ messages }] = await Promise.all([run.call('getConversation', { task: 'long' }), run.call('stopRun')])
  expect(messages).toHaveLength(100_000)
  await until(async () => Object.keys((await run.call('getRun')).activities).length === 0, 'the members to stop')
  expect((await run.call('getConversation', { task: 'long', from: 99_999 })).messages).toHaveLength(1)
  await run.call('discardRun')
})

test('a lane with deep paths, spaces, Chinese names and an open file is cleaned', async () => {
  const deep = `${'很深的 folder/'.repeat(30)}文件.txt`
  const project = newProject(() => [write(deep), submit()])
  const { branch, tasks } = await (await start(project, [task('a')])).ready()
  const { lane } = tasks[0].attempt.seat
  expect(project.filesOn(branch)).toContain(deep)
  expect(path.relative(project.world.dataFolder, lane).length).toBeLessThan(32)

  const open = fs.openSync(path.join(lane, deep), 'r')
  onTestFinished(() => fs.closeSync(open))
  await until(async () => (await engine.call('cleanLanes')).every((use) => use.path !== lane), 'the lane to be free')
  expect(fs.existsSync(lane)).toBe(false)
})
