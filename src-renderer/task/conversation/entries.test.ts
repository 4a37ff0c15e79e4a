import { describe, expect, it } from 'vitest'
import type { ConversationMessage } from '#shared/conversation.ts'
import type { Gate } from '#shared/run/gate.ts'
import { entriesOf, keysTo } from './entries.ts'
import { diffLines, readToolUse, relativeTo } from './tool-use.ts'

function exchange(name: string, { failed = false, result = 'ok' } = {}): ConversationMessage[] {
  return [
    { kind: 'tool-call', text: '{}', tool: { name, callId: 'reused' } },
    { kind: 'tool-result', text: result, tool: { name, callId: 'reused', failed } },
  ]
}

const whole = (messages: ConversationMessage[]) => ({ messages, from: 0, hasLater: false, edition: '' })
const handIn = { at: 0 }

describe('the entries of a conversation', () => {
  it('folds tool calls and the thinking between them, each call with its own result', () => {
    const messages: ConversationMessage[] = [
      { kind: 'user', text: 'Task a: A' },
      ...exchange('read', { result: 'first' }),
      { kind: 'reasoning', text: 'Hm' },
      { kind: 'assistant', text: '\n' },
      ...exchange('bash', { result: 'second' }),
      { kind: 'assistant', text: 'Done' },
      { kind: 'user', text: 'Hand in' },
    ]
    expect(entriesOf(whole(messages), {})).toMatchObject([
      { kind: 'assignment' },
      {
        kind: 'steps',
        steps: [{ result: { text: 'first' } }, { message: { text: 'Hm' } }, { result: { text: 'second' } }],
      },
      { kind: 'assistant' },
      { kind: 'user' },
    ])
  })

  it('matches hand-ins in order, passes over a malformed one, and adds one that the log lacks', () => {
    const messages = [
      ...exchange('task_submit'),
      ...exchange('task_submit', { failed: true }),
      ...exchange('task_submit'),
    ]
    expect(entriesOf(whole(messages), { handIns: [handIn, handIn, handIn] })).toMatchObject([
      { index: 0 },
      { kind: 'steps' },
      { index: 1 },
      { index: 2 },
    ])
  })

  it('shows a proposed plan as a step, followed by its hand-in', () => {
    const messages = [...exchange('plan_propose', { failed: true }), ...exchange('plan_propose'), ...exchange('read')]
    const entries = entriesOf(whole(messages), { handIns: [handIn] })
    expect(entries).toMatchObject([{ steps: [{ position: 0 }, { position: 2 }] }, { index: 0 }, { kind: 'steps' }])
  })

  it('matches no call to a hand-in by a person', () => {
    const messages: ConversationMessage[] = [...exchange('task_submit'), { kind: 'assistant', text: 'Done' }]
    expect(entriesOf(whole(messages), { handIns: [{ ...handIn, byPerson: true }, handIn] })).toMatchObject([
      { index: 0 },
      { index: 1 },
      { kind: 'assistant' },
    ])
  })

  it('gives a part of a conversation only the hand-ins and gates of its time', () => {
    const said: ConversationMessage[] = [
      { kind: 'user', text: 'Go on' },
      ...exchange('task_submit'),
      ...exchange('read'),
    ]
    const messages = said.map((message, index) => ({ ...message, at: 100 + 10 * index }))
    const times = [50, 115, 500]
    const gates = times.map((openedAt): Gate => ({
      id: `g${openedAt}`,
      openedAt,
      subject: { kind: 'stopped', task: 'a' },
    }))
    const handIns = times.map((at) => ({ at: at - 1 }))
    const entries = entriesOf({ messages, from: 40, hasLater: true, edition: '' }, { handIns, gates })
    expect(entries.map(({ key }) => key)).toEqual(['40', 'hand-in 1', 'gate g115', 'steps 43'])
    expect(entries[0]?.kind).toBe('user')
    expect([40, 42, 44].map((position) => keysTo(entries, position))).toEqual([
      ['40'],
      ['hand-in 1'],
      ['steps 43', '43'],
    ])
  })
})

describe('a tool call', () => {
  it('shortens only the paths that are inside its folder', () => {
    expect(['/shop/a.ts', '/shop2/a.ts', '/shop'].map((path) => relativeTo('/shop', path))).toEqual([
      'a.ts',
      '/shop2/a.ts',
      '/shop',
    ])
  })

  it('shows the lines that an edit kept as context', () => {
    const lines = diffLines('a\nb\na\n', 'a\nc\nd\na\n').map(({ sign, text }) => sign + text)
    expect(lines).toEqual([' a', '-b', '+c', '+d', ' a'])
  })

  it.each([
    ['task_ask', { question: 'Which?', options: ['A', 7, 'B'] }, { subject: 'Which?', detail: 'A · B' }],
    ['task_widen', { paths: ['a', 'b'], reason: 'Why' }, { subject: 'a, b', detail: 'Why' }],
    ['plan_propose', { goal: 'G', tasks: [{ title: 'A' }, null, { title: 'B' }] }, { subject: 'G', detail: 'A\nB' }],
    ['artifact_write', { name: 'spec.md', text: 'Hi' }, { subject: 'spec.md', diff: [{ sign: '+', text: 'Hi' }] }],
    ['task_decide', { question: 'Which?', choice: 'A' }, { subject: 'Which?', detail: 'A' }],
    ['code_search', { query: 'login' }, { verb: 'search', subject: 'login' }],
    ['task_restore', { paths: 'a' }, { subject: 'a' }],
    ['task_post', { text: 'Hi', to: 'bo' }, { verb: 'post', subject: '→ bo: Hi' }],
    ['task_post', { text: 'Half way' }, { verb: 'post', subject: 'Half way' }],
  ])('reads %s', (name, args, use) => {
    const text = JSON.stringify(args)
    expect(readToolUse({ kind: 'tool-call', text, tool: { name, callId: '1' } })).toMatchObject(use)
  })

  it.each(['{"file_path":', 'null', '{"file_path":7}'])('survives the arguments %s', (text) => {
    const use = readToolUse({ kind: 'tool-call', text, tool: { name: 'write', callId: '1' } })
    expect(use).toEqual({ verb: 'write', subject: '', diff: [] })
  })
})
