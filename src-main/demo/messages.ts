// The Messages protocol, the only one that DSH speaks to DeepSeek from 0.1.7.
import { randomUUID } from 'node:crypto'
import * as z from 'zod'
import { type ChatMessage, pieces, type Protocol, type Speech, textSchema } from './protocol.ts'

const blockSchema = z.object({
  type: z.string(),
  text: z.string().default(''),
  name: z.string().default(''),
  input: z.unknown().optional(),
  content: textSchema.default(''),
})
const turnSchema = z.object({
  role: z.string(),
  content: z.preprocess((text) => (typeof text === 'string' ? [{ type: 'text', text }] : text), z.array(blockSchema)),
})

const event = (type: string, fields: object = {}): string =>
  `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`

export const messages: Protocol = {
  path: '/v1/messages',
  request: z
    .object({
      model: z.string(),
      output_config: z.object({ effort: z.string().optional() }).optional(),
      system: textSchema.optional(),
      messages: z.array(turnSchema),
      tools: z.array(z.object({ name: z.string() })).default([]),
    })
    .transform(({ model, output_config, system, messages: turns, tools }) => ({
      model,
      effort: output_config?.effort,
      tools: tools.map(({ name }) => name),
      messages: [...(system ? [{ role: 'system', text: system, calls: [] }] : []), ...turns.flatMap(messagesIn)],
    })),
  spell(speech, { input, output }) {
    const usage = { input_tokens: input, cache_read_input_tokens: 0, output_tokens: 0 }
    const message = { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', content: [], usage }
    const blocks = blocksOf(speech).flatMap(({ start, deltas }, index) => [
      event('content_block_start', { index, content_block: start }),
      ...deltas.map((delta) => event('content_block_delta', { index, delta })),
      event('content_block_stop', { index }),
    ])
    const delta = { stop_reason: speech.calls?.length ? 'tool_use' : 'end_turn' }
    return {
      content: [event('message_start', { message }), ...blocks],
      ending: [event('message_delta', { delta, usage: { output_tokens: output } }), event('message_stop')],
    }
  },
}

/** DSH joins neighbouring user messages and tool results into one turn, where an assignment need not come first. */
function messagesIn({ role, content }: z.output<typeof turnSchema>): ChatMessage[] {
  if (role === 'assistant') {
    const uses = content.filter(({ type }) => type === 'tool_use')
    const calls = uses.map(({ name, input }) => ({ name, arguments: JSON.stringify(input) }))
    return [{ role, text: content.map(({ text }) => text).join(''), calls }]
  }
  return content.flatMap(({ type, text, content: result }) => {
    if (type === 'tool_result') return { role: 'tool', text: result, calls: [] }
    return type === 'text' ? { role, text, calls: [] } : []
  })
}

function blocksOf({ reasoning = '', text = '', calls = [] }: Speech): { start: object; deltas: object[] }[] {
  return [
    {
      start: { type: 'thinking', thinking: '' },
      deltas: pieces(reasoning).map((thinking) => ({ type: 'thinking_delta', thinking })),
    },
    { start: { type: 'text', text: '' }, deltas: pieces(text).map((piece) => ({ type: 'text_delta', text: piece })) },
    ...calls.map(({ name, args }) => ({
      start: { type: 'tool_use', id: `call_${randomUUID()}`, name, input: {} },
      deltas: pieces(JSON.stringify(args)).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
    })),
  ].filter(({ deltas }) => deltas.length > 0)
}
