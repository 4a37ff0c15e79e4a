import { execFileSync } from 'node:child_process'
import { expect, onTestFinished, test } from 'vitest'
import { createTranslator } from '#shared/i18n/translate.ts'
import { settingsSchema } from '#shared/settings.ts'
import { ROOM_LIMITS } from '#shared/workbench/rooms.ts'
import { scratchFolder } from '../../../e2e/support/scratch.ts'
import { spill } from '../../runs/artifacts.ts'
import { startTasks } from '../../runs/rules/attempts.ts'
import { discardRun } from '../../runs/rules/controls.ts'
import { acceptHandIn, receiveHandIn } from '../../runs/rules/hand-ins.ts'
import { RunBook } from '../../runs/run-book.ts'
import { RunStore } from '../../store/run-store.ts'
import { Dispatcher } from './dispatcher.ts'
import { testRoom } from './test-room.ts'

const { say } = createTranslator('en')

/** Its repository is on no branch. */
function scene() {
  const workspace = scratchFolder()
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@t', ...args], { cwd: workspace, stdio: 'pipe' })
  git('init')
  git('commit', '--allow-empty', '--no-gpg-sign', '--message', 'Start')
  git('checkout', '--detach')
  const world = { now: 1_000_000, obstacle: undefined as 'app' | 'dsh' | undefined }
  const { database, talk } = testRoom({ workspace }, () => world.now)
  const book = new RunBook(new RunStore(database), () => ({ now: world.now, settings: settingsSchema.parse({}), say }))
  let life = new AbortController()
  const boot = () => {
    life.abort()
    life = new AbortController()
    return new Dispatcher(talk, { book, obstacle: () => world.obstacle, onChange: () => {}, stopping: life.signal })
  }
  onTestFinished(() => life.abort())
  let dispatcher = boot()
  return {
    world,
    talk,
    book,
    workspace,
    dispatcher: () => dispatcher,
    restart: () => void (dispatcher = boot()),
    errands: () => database.prepare('SELECT count(*) FROM runs').pluck().get(),
    post: (text: string) => talk.say({ room: 'r', text }),
    last: () => talk.log.find('r', talk.log.end('r'))!,
    until: (...states: string[]) => {
      dispatcher.nudge()
      return expect.poll(() => dispatcher.wakes().map(({ state }) => state), { interval: 5 }).toEqual(states)
    },
    handIn: (summary: string) => {
      const run = dispatcher.wakes()[0]!.run!
      const { submission, artifact } = spill(scratchFolder(), 'answer', { summary })
      book.decide(run, startTasks(1))
      book.decide(run, receiveHandIn(`${run}-a1`, 'h', submission, artifact))
      book.decide(run, acceptHandIn(`${run}-a1`))
    },
  }
}

test('a wake has one errand and one whole answer, whenever the engine restarts', async () => {
  const { post, until, restart, handIn, errands, talk, last } = scene()
  const answer = 'Long. '.repeat(3000).trim()
  post('@ana')
  restart()
  await until('slot')
  restart()
  await until('slot')
  handIn(answer)
  restart()
  await until()
  restart()
  await until()
  expect([errands(), talk.log.end('r')]).toEqual([1, 2])
  expect(last()).toMatchObject({ text: answer, author: { name: 'ana' }, replyTo: { seq: 1 } })
})

test('the throttle defers, in order, until its time is up or it is flushed', async () => {
  const { post, until, handIn, world, dispatcher, talk } = scene()
  for (const text of ['@ana 1', '@ana 2', '@ana 3']) post(text)
  await until('slot', 'earlier', 'earlier')
  handIn('One')
  await until('throttled', 'earlier')
  world.now += ROOM_LIMITS.throttleMs
  await until('slot', 'earlier')
  handIn('Two')
  await until('throttled')
  expect(dispatcher().flush()).toBe(1)
  await until('slot')
  handIn('Three')
  await until()
  expect(talk.log.page('r', 4, 9).map(({ replyTo }) => replyTo?.seq)).toEqual([1, 2, 3])
})

test('a wake says what it waits for, and goes on once that is there', async () => {
  const { post, until, world, talk, workspace, errands } = scene()
  talk.records.update('room', 'r', { workspace: undefined })
  world.obstacle = 'app'
  post('@ana')
  await until('repository')
  talk.records.update('room', 'r', { workspace })
  await until('app')
  world.obstacle = 'dsh'
  await until('dsh')
  expect(errands()).toBe(0)
  world.obstacle = undefined
  await until('slot')
})

type Scene = ReturnType<typeof scene>

test.each<[string, (scene: Scene) => unknown]>([
  ['retired', ({ talk }) => talk.records.update('member', 'ana', { isRetired: true })],
  ['left', ({ talk }) => talk.records.update('room', 'r', { members: [] })],
  ['archived', ({ talk }) => talk.records.update('room', 'r', { isArchived: true })],
  ['cancelled', ({ dispatcher }) => dispatcher().cancel('r', 1, 'ana')],
  ['dropped', ({ book }) => book.decide(book.unsettled()[0]!.id, discardRun)],
])('a wake that is %s ends in a post that says so, and its errand with it', async (cause, act) => {
  const own = scene()
  own.post('@ana')
  await own.until('slot')
  act(own)
  await own.until()
  expect(own.last()).toMatchObject({ kind: 'failure', causes: [{ key: `rooms.cause.${cause}` }] })
  await expect.poll(() => own.book.unsettled()).toEqual([])
})

test('a folder that is no repository is named in the room', async () => {
  const { post, until, talk, last } = scene()
  talk.records.update('room', 'r', { workspace: scratchFolder() })
  post('@ana')
  await until()
  expect(last().causes).toMatchObject([{ key: 'repository.none' }])
})
