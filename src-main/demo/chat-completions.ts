// The protocol that DSH speaks up to 0.1.5.
import { randomUUID } from 'node:crypto'
import * as z from 'zod'
import { pieces, type Protocol, type Speech, textSchema } from './protocol.ts'

const callSchema = z.object({ function: z.object({ name: z.string(), arguments: z.string() }) })
const messageSchema = z
  .object({ role: z.string(), content: textSchema.nullish(), tool_calls: z.array(callSchema).default([]) })
  .transform(({ role, content, tool_calls }) => ({
    role,
    text: content ?? '',
    calls: tool_calls.map((call) => call.function),
  }))

const event = (chunk: object): string => `data: ${JSON.stringify(chunk)}\n\n`
const choice = (delta: object, finish_reason: string | null = null): string =>
  event({ choices: [{ index: 0, delta, finish_reason }] })

export const chatCompletions: Protocol = {
  path: '/chat/completions',
  request: z
    .object({
      model: z.string(),
      reasoning_effort: z.string().optional(),
      messages: z.array(messageSchema),
      tools: z.array(z.object({ function: z.object({ name: z.string() }) })).default([]),
    })
    .transform(({ model, reasoning_effort: effort, messages, tools }) => ({
      model,
      effort,
      messages,
      tools: tools.map((tool) => tool.function.name),
    })),
  spell(speech, { input, output, reasoning }) {
    const usage = {
      prompt_tokens: input,
      prompt_cache_hit_tokens: 0,
      completion_tokens: output,
      completion_tokens_details: { reasoning_tokens: reasoning },
    }
    return {
      content: deltasOf(speech).map((delta) => choice(delta)),
      ending: [
        choice({}, speech.calls?.length ? 'tool_calls' : 'stop'),
        event({ choices: [], usage }),
        'data: [DONE]\n\n',
      ],
    }
  },
}

function deltasOf({ reasoning = '', text = '', calls = [] }: Speech): object[] {
  return [
    ...pieces(reasoning).map((piece) => ({ reasoning_content: piece })),
    ...pieces(text).map((piece) => ({ content: piece })),
    ...calls.flatMap(({ name, args }, index) => [
      { tool_calls: [{ index, id: `call_${randomUUID()}`, type: 'function', function: { name, arguments: '' } }] },
      ...pieces(JSON.stringify(args)).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]),
  ]
}
