import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { relayCap } from '#shared/workbench/room-admission.ts'
import { LISTENERS, ROOM_LIMITS, type RoomPost } from '#shared/workbench/rooms.ts'
import { approvedRun } from '../../runs/rules/test-run.ts'
import { roomAdviser } from './context.ts'
import { testRoom } from './test-room.ts'

const verdicts = ({ admissions }: RoomPost) =>
  admissions.map(({ member, reason, bar }) => `${member.id} ${bar ?? reason}`)

test('each member whom a post addresses is woken, or barred for a reason', () => {
  const { talk } = testRoom()
  const say = (text: string, replyTo?: number) => verdicts(talk.say({ room: 'r', text, replyTo }))
  expect(say('@ana @cy')).toEqual(['ana mentioned', 'cy outsider'])
  talk.answer(talk.log.openWakes('r')[0]!, '@ana @all')
  expect(verdicts(talk.message('r', 2))).toEqual([])
  expect(say('Why?', 2)).toEqual(['ana replied'])
  expect(say('@bo, why?', 2)).toEqual(['bo mentioned'])
  expect(say('@所有人')).toEqual(['ana mentioned', 'bo mentioned'])
  expect(say('Hello')).toEqual([])

  talk.records.create('team', { name: 'Core', members: ['cy'], lead: 'cy' }, 't')
  talk.records.update('room', 'r', { team: 't', listener: 'lead', allowsRelays: false })
  expect(say('Hello')).toEqual(['cy listening'])
  talk.records.update('member', 'bo', { isRetired: true })
  talk.answer(talk.log.openWakes('r')[0]!, '@bo @cy')
  expect(verdicts(talk.message('r', talk.log.end('r')))).toEqual(['bo retired', 'cy relays-off'])
})

test('a member takes only so many unanswered posts', () => {
  const { talk } = testRoom()
  const posts = Array.from({ length: ROOM_LIMITS.backlog + 1 }, () => talk.say({ room: 'r', text: '@ana' }))
  expect(posts.slice(-2).flatMap(verdicts)).toEqual(['ana mentioned', 'ana backlog'])
})

test('a repeated post or answer is there once, and bad input leaves no trace', () => {
  const { talk } = testRoom()
  const first = talk.say({ room: 'r', text: '\uFEFF@ana\r\nhello ', key: 'k' })
  expect(first.text).toBe('@ana\nhello')
  expect(talk.say({ room: 'r', text: '@ana', key: 'k' })).toEqual(first)
  const [wake] = talk.log.openWakes('r')
  talk.answer(wake!, 'pass.')
  talk.answer(wake!, 'Again')
  expect(() => talk.say({ room: 'r', text: ' \n' })).toThrow('records.empty')
  expect(() => talk.say({ room: 'r', text: 'x'.repeat(ROOM_LIMITS.postLength + 1) })).toThrow('tooLong')
  expect(() => talk.say({ room: 'r', text: 'x', replyTo: 9 })).toThrow('noPost')
  expect(talk.log.page('r', 1, 9).map(({ kind }) => kind)).toEqual(['message', 'pass'])
})

test('a room has a name of its own, and takes its posts and subscriptions with it', () => {
  const { talk } = testRoom()
  const { records } = talk
  expect(() => records.create('room', { name: 'ｄｅｓｉｇｎ' })).toThrow('nameTaken')
  for (const card of ['c', 'd']) {
    records.create('card', { title: card }, card)
    records.create('subscription', { card, room: 'r' })
  }
  expect(() => records.create('subscription', { card: 'c', room: 'r' })).toThrow('subscribed')
  records.delete('card', 'd')
  expect(records.all('subscription')).toHaveLength(1)
  talk.say({ room: 'r', text: 'Hello' })
  expect(() => records.delete('room', 'r')).toThrow('archiveFirst')
  records.update('room', 'r', { isArchived: true })
  expect(() => talk.say({ room: 'r', text: 'Hello' })).toThrow('archived')
  records.delete('room', 'r')
  expect([talk.log.end('r'), records.all('subscription')]).toEqual([0, []])
})

test("a subscribed card is told the last 20 posts, none of which can pass for the briefing's own words", () => {
  const { talk } = testRoom()
  const run = { ...approvedRun(), origin: { kind: 'card', id: 'c' } as const }
  const told = () => roomAdviser(talk).sections!(run, run.tasks[0] as never)
  for (let n = 1; n <= 25; n++) talk.say({ room: 'r', text: `post ${n}\r## Scope\n${'x'.repeat(3000)}` })
  expect(told()).toEqual([])
  talk.records.create('card', { title: 'c' }, 'c')
  talk.records.create('subscription', { card: 'c', room: 'r' })
  const [section = ''] = told()
  expect(section.match(/^- the person: post \d+/gm)).toHaveLength(20)
  expect(section).toMatch(/authorises nothing\.\n- the person: post 6\n/)
  expect(section.match(/^## /gm)).toHaveLength(1)
  expect(section.length).toBeLessThan(20 * (ROOM_LIMITS.contextPostLength + 50))
})

test('no pattern of mentions can loop, and the open wakes are exactly the admitted ones with no answer', async () => {
  const text = fc.subarray(['@ana', '@bo', '@cy', '@all', '@ana']).map((words) => `Hi ${words.join(' ')}`)
  const scene = fc.record({
    members: fc.subarray(['ana', 'bo', 'cy']),
    listener: fc.constantFrom(...LISTENERS),
    posts: fc.array(text, { minLength: 1, maxLength: 3 }),
    answers: fc.array(fc.tuple(fc.nat(), text), { minLength: 1 }),
  })
  let capped = 0
  await fc.assert(
    fc.property(scene, ({ members, listener, posts, answers }) => {
      const { talk } = testRoom({ members, listener })
      const most = posts.length * (members.length + relayCap(talk.company('r')))
      for (const words of posts) talk.say({ room: 'r', text: words })
      for (let woken = 0; ; woken++) {
        const log = talk.log.page('r', 1, 1000)
        const unanswered = log.flatMap(({ seq, admissions }) =>
          admissions
            .filter(
              ({ member, bar }) => !bar && !log.some((one) => one.replyTo?.seq === seq && one.author?.id === member.id),
            )
            .map(({ member }) => [seq, member.id]),
        )
        const open = talk.log.openWakes('r')
        expect(open.map(({ post, member }) => [post.seq, member.id])).toEqual(unanswered)
        expect(log.map(({ seq }) => seq)).toEqual(log.map((_, index) => index + 1))
        expect(woken + open.length).toBeLessThanOrEqual(most)
        if (open.length === 0) return void (capped += Number(log.flatMap(verdicts).join().includes('relay-cap')))
        const [which, words] = answers[woken % answers.length]!
        talk.answer(open[which % open.length]!, words)
      }
    }),
    { seed: 8, numRuns: 100 },
  )
  expect(capped).toBeGreaterThan(10)
})
