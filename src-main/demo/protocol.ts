// What the scripted model needs of a wire protocol: to read a request, and to spell a reply.
import * as z from 'zod'

const PIECE_LENGTH = 48

export interface ScriptedCall {
  name: string
  args: object
}

export interface Speech {
  reasoning?: string
  text?: string
  calls?: ScriptedCall[]
  /** How long it takes to stream. */
  durationMs?: number
  /** The second half is held back until then. */
  restAfter?: Promise<void>
  /** The connection is dropped before the reply ends. */
  isCut?: boolean
}

/** As chat completions have it, so that one script serves every protocol: a tool's result has the role `tool`. */
export interface ChatMessage {
  role: string
  text: string
  calls: { name: string; arguments: string }[]
}

interface ModelRequest {
  model: string
  effort?: string
  tools: string[]
  messages: ChatMessage[]
}

interface Tokens {
  input: number
  output: number
  reasoning: number
}

export interface Protocol {
  /** How the path of its requests ends. */
  path: string
  request: z.ZodType<ModelRequest>
  /** Server-sent events. A reply that is cut has no `ending`. */
  spell: (speech: Speech, tokens: Tokens) => { content: string[]; ending: string[] }
}

export const textSchema = z.union([
  z.string(),
  z.array(z.object({ text: z.string().default('') })).transform((parts) => parts.map(({ text }) => text).join('')),
])

export function pieces(text: string): string[] {
  return text.match(new RegExp(`.{1,${PIECE_LENGTH}}`, 'gsu')) ?? []
}
