import { describe, expect, it } from 'vitest'
import type { ConversationMessage } from '#shared/conversation.ts'
import { entriesOf } from './entries.ts'
import { diffLines, readToolUse } from './tool-use.ts'

function exchange(name: string, { failed = false, result = 'ok' } = {}): ConversationMessage[] {
  return [
    { kind: 'tool-call', text: '{}', tool: { name, callId: 'reused' } },
    { kind: 'tool-result', text: result, tool: { name, callId: 'reused', failed } },
  ]
}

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
    expect(entriesOf(messages, [])).toMatchObject([
      { kind: 'assignment' },
      { kind: 'steps', steps: [{ result: { text: 'first' } }, { result: undefined }, { result: { text: 'second' } }] },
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
    expect(entriesOf(messages, [{}, {}, {}])).toMatchObject([
      { index: 0 },
      { kind: 'steps' },
      { index: 1 },
      { index: 2 },
    ])
  })

  it('matches no call to a hand-in by a person', () => {
    const messages: ConversationMessage[] = [...exchange('task_submit'), { kind: 'assistant', text: 'Done' }]
    expect(entriesOf(messages, [{ byPerson: true }, {}])).toMatchObject([{ index: 0 }, { index: 1 }, { text: 'Done' }])
  })
})

describe('a tool call', () => {
  it('shows the lines that an edit kept as context', () => {
    const lines = diffLines('a\nb\na\n', 'a\nc\nd\na\n').map(({ sign, text }) => sign + text)
    expect(lines).toEqual([' a', '-b', '+c', '+d', ' a'])
  })

  it.each([
    ['task_ask', { question: 'Which?', options: ['A', 7, 'B'] }, { subject: 'Which?', detail: 'A · B' }],
    ['task_widen', { paths: ['a', 'b'], reason: 'Why' }, { subject: 'a, b', detail: 'Why' }],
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
