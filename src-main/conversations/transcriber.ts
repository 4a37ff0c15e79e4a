// Turns the rows of one session log into the messages that a person reads.
import type { ConversationMessage } from '#shared/conversation.ts'
import { type Block, parseRow, type Row, type TurnEnd } from './log-rows.ts'

const TURN_ENDINGS: Record<string, string> = {
  aborted: 'The turn was cancelled.',
  interrupted: 'The turn was cut short: DSH stopped while it ran.',
  'max-tokens': 'The reply reached the limit on its length.',
  blocked: 'The turn was stopped before it reached the model.',
}

export class Transcriber {
  readonly messages: ConversationMessage[] = []
  title?: string
  /** A result names only the id of its call. */
  readonly #toolNames = new Map<string, string>()

  add(lines: string[]): void {
    for (const line of lines) {
      const row = parseRow(line)
      // Compaction rewrites what the model sees with `{ op: 'replace' }` rows. What was said stays as it was said.
      if (!row || typeof row.surfaceOp === 'object') continue
      for (const said of this.#messagesIn(row)) this.messages.push(row.time ? { ...said, at: row.time } : said)
    }
  }

  #messagesIn({ type, data }: Row): ConversationMessage[] {
    switch (type) {
      case 'user/message':
        return [{ kind: data.source?.kind === 'user' ? 'user' : 'context', text: textOf(data.content) }]
      case 'developer/message':
        return [{ kind: 'context', text: textOf(data.message?.content ?? data.content ?? []) }]
      case 'assistant/message':
        return data.message.content.flatMap(spoken)
      case 'tool/call':
        this.#toolNames.set(data.callId, data.name)
        return [{ kind: 'tool-call', text: data.arguments, tool: { name: data.name, callId: data.callId } }]
      case 'tool/result': {
        const { content, source, isError } = data.message
        // Up to format 3 the result is wrapped in a block of its own.
        const wrapper = content.find((block) => block.type === 'tool-result')
        const { callId } = source
        const tool = { name: this.#toolNames.get(callId) ?? '', callId, failed: wrapper?.isError ?? isError ?? false }
        return [{ kind: 'tool-result', text: textOf(wrapper?.content ?? content), tool }]
      }
      case 'turn/end':
        return data.reason.kind === 'completed' ? [] : [{ kind: 'notice', text: describeEnding(data.reason) }]
      case 'session/title':
        this.title = data.title
        return []
      case 'compaction/summary':
        return [{ kind: 'notice', text: 'DSH summarised the conversation so far, to make room for more.' }]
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

function describeEnding({ kind, error }: TurnEnd): string {
  if (error) return `The turn failed: ${[error.code, error.message].filter(Boolean).join(': ')}`
  return TURN_ENDINGS[kind] ?? `The turn ended: ${kind}.`
}
