// Other teams: finding them among many logs, and following and opening a large board.
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { required } from '#shared/run/lookup.ts'
import { journal, teamRow, workspace } from '../e2e/support/plugin-files.ts'
import { appendLog, asked, header, ran } from '../e2e/support/session-logs.ts'
import type { World } from '../e2e/support/world.ts'
import { App, timed } from './support/app.ts'
import { type Figure, repeat } from './support/figures.ts'

const SESSIONS = 5000
const TASKS = 5000
const WORDS = 'Some words about the work. '.repeat(20)

export async function* mirrors(world: World): AsyncIterable<Figure> {
  const steps = Array.from({ length: 10 }, () => ran('npm test', WORDS)).flat()
  for (let index = 0; index < SESSIONS; index++) {
    const id = `s${index}`
    const team = index % 100 === 0 ? [teamRow(id, 'task', { id: 'task-1', subject: id })] : []
    appendLog(world.dshHome, id, [header(id, { cwd: world.workspace }), asked(WORDS), ...steps, ...team])
  }
  const tasks = Array.from({ length: TASKS }, (_, index) => ({
    id: `t-${index}`,
    subject: `Task ${index}`,
    description: WORDS,
    blockedBy: index % 50 === 0 ? [] : [`t-${index - 1}`],
  }))
  workspace({ 'cs-bots/board.jsonl': journal(tasks) }, world.dshHome)
  await using app = await App.start(world)

  const start = performance.now()
  const { runs } = await app.call('listMirrors', {})
  yield { name: 'Other teams, 5,000 logs: first list', value: performance.now() - start, unit: 'ms' }
  const meanwhile: number[] = []
  while ((await app.call('listMirrors', {})).pending > 0) {
    const asking = performance.now()
    await app.call('getNews', {})
    meanwhile.push(performance.now() - asking)
    await sleep(20)
  }
  yield { name: 'Other teams, 5,000 logs: all looked through', value: performance.now() - start, unit: 'ms' }
  const p95 = meanwhile.toSorted((a, b) => a - b)[Math.floor(meanwhile.length * 0.95)] ?? Number.NaN
  yield { name: 'Other teams, 5,000 logs: another call meanwhile, p95', value: p95, unit: 'ms', goal: 20 }

  const board = `#/teams/${
    required(
      runs.find(({ source }) => source === 'cs-bots'),
      'the board',
    ).key
  }`
  const openings = await repeat(3, async () => {
    await app.load('/teams', `main a[href="${board}"]`)
    await app.page.locator(`main a[href="${board}"]`).scrollIntoViewIfNeeded()
    return app.timeClick(`main a[href="${board}"]`, `a[href="${board}/t-0"]`)
  })
  yield timed('Mirrored board of 5,000 tasks: open', openings)
  const changes = await repeat(3, (round) => {
    const event = journal([{ ...tasks[round], rev: TASKS + 1, status: 'deleted' }])
    const write = async (): Promise<void> =>
      fs.promises.appendFile(path.join(world.dshHome, 'cs-bots/board.jsonl'), event)
    return app.time(write, `[role=tabpanel] li:first-child > a[href="${board}/t-${round + 1}"]`)
  })
  yield timed('Mirrored board of 5,000 tasks: a change shows', changes, 100)
}
