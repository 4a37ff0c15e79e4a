// Turns the rows of one session log into the messages that a person reads.
import type { ConversationMessage, Notice, Skipped } from '#shared/conversation.ts'
import english from '../../resources/locales/en/conversation.json' with { type: 'json' }
import { type Block, parseRow, type Row, type TurnEnd } from './log-rows.ts'

const PLAIN_ENDINGS = ['aborted', 'interrupted', 'max-tokens', 'blocked'] as const
/** In a newer format, no result may ever be recognised. */
const MOST_AWAITED_CALLS = 100

/** What earlier rows leave for later ones. With a copy of it, reading can start again in the middle of a log. */
export interface Carried {
  /** Those that await their result, which names only the call's id. */
  calls: { name: string; callId: string }[]
  /** The reply so far, while its chunks are arriving. Only formats 0 and 1 log them before the reply is whole. */
  typing?: string
  /** Of a model call whose reply or first tool call is still to come. */
  tokens?: ConversationMessage['tokens']
}

export class Transcriber {
  readonly messages: ConversationMessage[] = []
  title?: string
  readonly skipped: Skipped
  readonly carried: Carried

  constructor(carried: Carried = { calls: [] }, skipped: Skipped = { unknown: 0, damaged: 0 }) {
    this.skipped = skipped
    this.carried = carried
  }

  add(lines: string[]): void {
    for (const line of lines) {
      const row = parseRow(line)
      if (row === 'unknown' || row === 'damaged') this.skipped[row] += 1
      // Compaction rewrites what the model sees with `{ op: 'replace' }` rows. What was said stays as it was said.
      if (typeof row === 'string' || typeof row.surfaceOp === 'object') continue
      for (const said of this.#messagesIn(row)) this.#say(said, row.time)
    }
  }

  #say(message: ConversationMessage, at?: number): void {
    if (at) message.at = at
    if (this.carried.tokens && (message.kind === 'assistant' || message.kind === 'tool-call')) {
      message.tokens = this.carried.tokens
      this.carried.tokens = undefined
    }
    this.messages.push(message)
  }

  #type(text: string): void {
    this.carried.typing = (this.carried.typing ?? '') + text
  }

  #messagesIn({ type, data }: Row): ConversationMessage[] {
    switch (type) {
      case 'user/message':
        return [{ kind: data.source?.kind === 'user' ? 'user' : 'context', text: textOf(data.content) }]
      case 'developer/message':
        return [{ kind: 'context', text: textOf(data.message?.content ?? data.content ?? []) }]
      case 'assistant/chunk':
        // A call that is tried again starts over.
        if (data.chunk?.type === 'block-start' && data.chunk.index === 0) this.carried.typing = undefined
        if (data.chunk?.type === 'text-delta') this.#type(data.chunk.text ?? '')
        return []
      case 'text-chunks':
        this.#type(data.texts.join(''))
        return []
      case 'assistant/message': {
        const { usage, message } = data
        this.carried.typing = undefined
        this.carried.tokens = usage && {
          input: usage.inputTokens,
          cached: usage.cacheReadTokens,
          output: usage.outputTokens,
        }
        return message.content.flatMap(spoken)
      }
      case 'tool/call': {
        const tool = { name: data.name, callId: data.callId }
        this.carried.calls = [...this.carried.calls.slice(1 - MOST_AWAITED_CALLS), tool]
        return [{ kind: 'tool-call', text: data.arguments, tool }]
      }
      case 'tool/result': {
        const { content, source, isError } = data.message
        // Up to format 3 the result is wrapped in a block of its own.
        const wrapper = content.find((block) => block.type === 'tool-result')
        const { callId } = source
        const tool = {
          name: this.carried.calls.findLast((call) => call.callId === callId)?.name ?? '',
          callId,
          failed: wrapper?.isError ?? isError ?? false,
        }
        this.carried.calls = this.carried.calls.filter((call) => call.callId !== callId)
        return [{ kind: 'tool-result', text: textOf(wrapper?.content ?? content), tool }]
      }
      case 'turn/end':
        this.carried.typing = undefined
        return data.reason.kind === 'completed' ? [] : [notice(endingOf(data.reason))]
      case 'session/title':
        // DSH's fallback is the first few words of the prompt, which tell less than a line of it or a subagent's label.
        if (data.source?.kind !== 'fallback') this.title = data.title
        return []
      case 'subagent/descriptor':
        this.title = data.label || this.title
        return []
      case 'compaction/summary':
        return [notice({ cause: 'compaction' })]
    }
  }
}

function spoken({ type, text }: Block): ConversationMessage[] {
  if (!text?.trim()) return []
  return [{ kind: type === 'reasoning' ? 'reasoning' : 'assistant', text }]
}

function textOf(blocks: Block[]): string {
  return blocks.map(({ type, text }) => text ?? `[${type}]`).join('\n')
}

function endingOf({ kind, error }: TurnEnd): Notice {
  if (error) return { cause: 'error', detail: [error.code, error.message].filter(Boolean).join(': ') }
  const cause = PLAIN_ENDINGS.find((known) => known === kind)
  return cause ? { cause } : { cause: 'ended', detail: kind }
}

function notice({ cause, detail }: Notice): ConversationMessage {
  const text = english.conversation.notice[cause].replace('{{detail}}', () => detail ?? '')
  return { kind: 'notice', text, notice: { cause, detail } }
}
