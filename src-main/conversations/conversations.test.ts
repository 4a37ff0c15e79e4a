import { hash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { constants, zstdCompressSync } from 'node:zlib'
import * as fc from 'fast-check'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import type { ConversationMessage } from '#shared/conversation.ts'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { Conversations } from './conversations.ts'
import { LogFile } from './log-file.ts'
import { readLog } from './read-log.ts'

const text = (words: string): object[] => [{ type: 'text', text: words }]
const header = (version = 0): object => ({ type: 'session', version, id: 's' })
const user = (words: string, kind = 'user'): object => ({
  type: 'user/message',
  data: { content: text(words), source: { kind } },
})
const assistant = (words: string): object => ({
  type: 'assistant/message',
  data: { message: { content: text(words) } },
})

const lines = (rows: object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join('')
const frames = (rows: object[]): Buffer => Buffer.concat(rows.map((row) => zstdCompressSync(lines([row]))))
const texts = (messages: ConversationMessage[]): string[] => messages.map((message) => message.text)

let home: string
beforeEach(() => void (home = scratchFolder()))

function append(name: string, content: string | Buffer, session = 's'): string {
  const file = path.join(home, 'sessions', '--lane--', session, name)
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.appendFileSync(file, content)
  return file
}

describe('a log', () => {
  const result = { content: text('No such file'), isError: true }
  const source = { callId: 'c1' }

  test.each([
    { version: 0, encode: frames, message: { source, content: [{ type: 'tool-result', ...result }] } },
    { version: 3, encode: lines, message: { source, content: [{ type: 'tool-result', ...result }] } },
    { version: 4, encode: frames, message: { source, ...result } },
  ])('in format $version gives the same conversation', async ({ version, encode, message }) => {
    const content = [{ type: 'reasoning', text: 'Hm' }, ...text('Looking'), { type: 'tool-call', id: 'c1' }]
    const rows = [
      header(version),
      { ...user('Hello'), time: 7 },
      user('The sandbox is on', 'runtime-context'),
      { type: 'text-chunks', data: { texts: ['Look', 'ing'] } },
      { type: 'assistant/message', data: { message: { content } } },
      { type: 'tool/call', data: { callId: 'c1', name: 'read', arguments: '{}' } },
      { type: 'tool/result', data: { message }, surfaceOp: 'append' },
      { type: 'turn/end', data: { reason: { kind: 'completed' } } },
    ]
    expect((await readLog(append('log', encode(rows)))).messages).toEqual([
      { kind: 'user', text: 'Hello', at: 7 },
      { kind: 'context', text: 'The sandbox is on' },
      { kind: 'reasoning', text: 'Hm' },
      { kind: 'assistant', text: 'Looking' },
      { kind: 'tool-call', text: '{}', tool: { name: 'read', callId: 'c1' } },
      { kind: 'tool-result', text: 'No such file', tool: { name: 'read', callId: 'c1', failed: true } },
    ])
  })

  test('tells of failures, interruptions and compaction, and repeats nothing that compaction rewrote', async () => {
    const rows = [
      header(),
      { type: 'turn/end', data: { reason: { kind: 'error', error: { code: 'AUTH', message: 'Bad key' } } } },
      { type: 'turn/end', data: { reason: { kind: 'interrupted' } } },
      { type: 'compaction/summary', data: {} },
      { ...user('So far…'), surfaceOp: { op: 'replace' } },
    ]
    const { messages } = await readLog(append('log', frames(rows)))
    expect(messages.map(({ kind }) => kind)).toEqual(['notice', 'notice', 'notice'])
    expect(messages[0]?.text).toContain('AUTH: Bad key')
  })

  test('is read past rows that make no sense, to a last line with no newline', async () => {
    const odd = `null\n{"type":"user/message","data":7}\n{torn\n`
    const file = append('log', lines([header()]) + odd + JSON.stringify(user('Still here')))
    expect(await readLog(file)).toMatchObject({
      messages: [{ text: 'Still here' }],
      skipped: { unknown: 1, damaged: 2 },
    })
  })

  test('counts a torn last frame', async () => {
    const file = append('log', frames([header(), user('Whole'), user('Torn')]).subarray(0, -3))
    expect(await readLog(file)).toMatchObject({ messages: [{ text: 'Whole' }], skipped: { damaged: 1 } })
  })

  test('loses only the frame that is damaged, wherever in it the damage is', async () => {
    const checked = (row: object): Buffer =>
      zstdCompressSync(lines([row]), { params: { [constants.ZSTD_c_checksumFlag]: 1 } })
    const { length } = checked(user('Lost'))
    const property = fc.asyncProperty(fc.nat(length - 1), fc.boolean(), async (at, isCut) => {
      const damaged = isCut ? checked(user('Lost')).subarray(0, at || 1) : checked(user('Lost')).fill(0xff, at)
      const file = path.join(home, 'damaged')
      fs.writeFileSync(file, Buffer.concat([frames([header(), user('Before')]), damaged, frames([user('After')])]))
      const { messages, skipped } = await readLog(file)
      expect([texts(messages), skipped]).toEqual([['Before', 'After'], { unknown: 0, damaged: 1 }])
    })
    await fc.assert(property, { seed: 1, numRuns: 200 })
  })

  test.each([
    ['missing', () => path.join(home, 'nothing')],
    ['notLog', () => home],
    ['notLog', () => append('empty', '')],
    ['notLog', () => append('other', frames([{ name: 'package' }]))],
  ])('is refused as %s', async (why, file) => {
    await expect(readLog(file())).rejects.toMatchObject({
      kind: 'input',
      problems: [{ message: { key: `dsh.log.${why}` } }],
    })
  })

  test('gives each line once, wherever the writes are cut', async () => {
    const line = fc.oneof(
      fc.string({ unit: 'grapheme', minLength: 1 }).map((words) => JSON.stringify(words)),
      // Long enough for several blocks, some of them run-length encoded.
      fc.integer({ min: 1, max: 400_000 }).map((length) => 'x'.repeat(length)),
    )
    const encoding = fc.constantFrom(
      (row: string) => Buffer.from(row),
      (row: string) => zstdCompressSync(row),
      (row: string) =>
        zstdCompressSync(row, {
          params: { [constants.ZSTD_c_checksumFlag]: 1, [constants.ZSTD_c_contentSizeFlag]: 0 },
        }),
    )
    const property = fc.asyncProperty(
      fc.array(line, { maxLength: 5 }),
      encoding,
      fc.array(fc.nat()),
      async (rows, encode, cuts) => {
        const written = ['header', ...rows]
        const bytes = Buffer.concat(written.map((row) => encode(`${row}\n`)))
        const log = new LogFile(path.join(home, 'growing'))
        const seen: string[] = []
        for (const end of [...cuts.map((cut) => cut % bytes.length).toSorted((a, b) => a - b), bytes.length]) {
          fs.writeFileSync(log.path, bytes.subarray(0, end))
          seen.push(...(await log.readNewLines()))
        }
        expect(seen).toEqual(written)
      },
    )
    await fc.assert(property, { seed: 1 })
  })
})

describe("a task's conversation", () => {
  const LOG = 'session.jsonl.zstd'
  let conversations: Conversations
  beforeEach(() => void (conversations = new Conversations()))
  afterEach(() => conversations.close())

  const read = async (task: string, onGrowth = (): void => {}, session = 's'): Promise<string[]> =>
    texts((await conversations.excerpt({ home, sessions: [session], task, onGrowth })).messages)

  test('is its own stretches of a session that serves several', async () => {
    const said = [
      user('Task a: One'),
      assistant('A'),
      user('Task ab: Two'),
      user('Task a: quoted', 'plugin'),
      user('Task a: One'),
    ]
    append(LOG, frames([header(), ...said, user('Carry on')]))
    expect(await read('a')).toEqual(['Task a: One', 'A', 'Task a: One', 'Carry on'])
    expect(await read('ab')).toEqual(['Task ab: Two', 'Task a: quoted'])
  })

  test('is announced to the latest listener when its log appears, and when it grows', async () => {
    const [stale, latest] = [vi.fn<() => void>(), vi.fn<() => void>()]
    expect(await read('a', stale)).toEqual([])
    await read('a', latest)

    append(LOG, frames([header(), user('Task a: One')]))
    await expect.poll(() => latest.mock.calls.length).toBe(1)
    append(LOG, frames([assistant('A')]))
    await expect.poll(() => latest.mock.calls.length).toBe(2)

    expect(await read('a')).toEqual(['Task a: One', 'A'])
    expect(stale).not.toHaveBeenCalled()
  })

  test('has the reply that is being typed, until it is whole or its turn ends', async () => {
    const chunk = (more: object): object => ({ type: 'assistant/chunk', data: { chunk: { index: 0, ...more } } })
    const typed = (...parts: string[]): object => ({ type: 'text-chunks', data: { texts: parts } })
    const onGrowth = vi.fn<() => void>()
    const after = async (rows: object[], task = 'b', count?: number): Promise<string | undefined> => {
      append(LOG, frames(rows))
      return (await conversations.excerpt({ home, sessions: ['s'], task, onGrowth }, { count })).typing
    }
    expect(await after([header(), user('Task a: One'), user('Task b: Two'), typed('Lo', 'ok')])).toBe('Look')
    append(LOG, frames([chunk({ type: 'text-delta', text: 'ing' }), chunk({ type: 'reasoning-delta', text: 'Hm' })]))
    await expect.poll(() => onGrowth.mock.calls.length).toBe(1)
    expect([await after([]), await after([], 'a'), await after([], 'b', 0)]).toEqual(['Looking', undefined, undefined])
    expect(await after([chunk({ type: 'block-start' }), typed('Again')])).toBe('Again')
    expect(await after([assistant('Again')])).toBeUndefined()
    expect(await after([typed('Cut'), { type: 'turn/end', data: { reason: { kind: 'aborted' } } }])).toBeUndefined()
  })

  test('goes on after DSH replaces a torn end', async () => {
    const whole = frames([header(), user('Task a: One')])
    const file = append(LOG, Buffer.concat([whole, frames([assistant('Lost')]).subarray(0, -3)]))
    expect(await read('a')).toEqual(['Task a: One'])
    fs.truncateSync(file, whole.length)
    append(LOG, frames([assistant('Again')]))
    expect(await read('a')).toEqual(['Task a: One', 'Again'])
  })

  test('is empty once its session is deleted, and is followed again once that is put back', async () => {
    const file = append(LOG, frames([header(), user('Task a: One')]))
    await read('a')
    fs.rmSync(path.dirname(file), { recursive: true })
    const onGrowth = vi.fn<() => void>()
    expect(await read('a', onGrowth)).toEqual([])
    onGrowth.mockClear()
    append(LOG, frames([header(), user('Task a: Two')]))
    await expect.poll(() => onGrowth.mock.calls.length).toBeGreaterThan(0)
    expect(await read('a')).toEqual(['Task a: Two'])
  })

  test('moves to the log of a newer format', async () => {
    append(LOG, frames([header(), user('Task a: One')]))
    await read('a')
    append('session.v4.jsonl', lines([header(4), user('Task a: One'), assistant('A')]))
    expect(await read('a')).toEqual(['Task a: One', 'A'])
  })

  test('starts a new edition when its log is written anew', async () => {
    const source = { home, sessions: ['s'], onGrowth: () => {} }
    const file = append(LOG, frames([header(), user('Old')]))
    const { edition } = await conversations.excerpt(source)
    fs.writeFileSync(file, frames([header(), user('New'), assistant('A')]))
    const fresh = await conversations.excerpt(source)
    expect(texts(fresh.messages)).toEqual(['New', 'A'])
    expect(fresh.edition).not.toBe(edition)
  })

  test('is glimpsed at its end before it is counted, and then gives any range as the whole log has it', async () => {
    const rows = Array.from({ length: 900 }, (_, step) => [
      step % 100 === 0 ? user(`Task ${step % 200 ? 'b' : 'a'}: Go`) : assistant(`Step ${step}`),
      {
        type: 'tool/call',
        data: { callId: 'c', name: `tool${step}`, arguments: hash('sha512', `${step}`).repeat(12) },
      },
      { type: 'tool/result', data: { message: { source: { callId: 'c' }, content: text('ok') } } },
    ])
    const { messages } = await readLog(append('session.jsonl', lines([header(), ...rows.flat()])))
    const onGrowth = vi.fn<() => void>()
    const source = { home, sessions: ['s'], onGrowth }
    expect(await conversations.excerpt(source, { from: -5 })).toMatchObject({
      edition: null,
      messages: messages.slice(-5),
    })
    await expect.poll(() => onGrowth.mock.calls.length).toBe(1)

    const ofA = messages.filter((_, position) => position % 600 < 300)
    const property = fc.asyncProperty(
      fc.integer({ min: -3000, max: 3000 }),
      fc.nat(3000),
      fc.boolean(),
      async (from, count, isA) => {
        const rest = (isA ? ofA : messages).slice(from)
        const excerpt = await conversations.excerpt({ ...source, task: isA ? 'a' : undefined }, { from, count })
        expect([excerpt.messages, excerpt.hasLater]).toEqual([rest.slice(0, count), rest.length > count])
      },
    )
    await fc.assert(property, { seed: 1, numRuns: 30 })
    expect(await conversations.find({ ...source, task: 'a' }, 'STEP 801')).toEqual([1203])
  })

  test('is still whole after many others have been read', async () => {
    const sessions = Array.from({ length: 20 }, (_, index) => `s${index}`)
    for (const session of sessions) append(LOG, frames([header(), user(`Task a: ${session}`)]), session)
    for (const session of [...sessions, 's0'])
      expect(await read('a', undefined, session)).toEqual([`Task a: ${session}`])
  })
})
