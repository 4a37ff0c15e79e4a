// The rows of a session log that make up a conversation, in formats 0 to 4. New row types and fields keep arriving
// within a format, so whatever is not described here is passed over.
import * as z from 'zod'
import { SILENT_ROWS } from './silent-rows.ts'

const block = z.object({
  type: z.string(),
  text: z.string().optional(),
  isError: z.boolean().optional(),
  get content(): z.ZodOptional<z.ZodArray<typeof block>> {
    return z.array(block).optional()
  },
})
const content = z.array(block)

const row = <Type extends string, Data extends z.ZodRawShape>(type: Type, data: Data) =>
  z.object({
    type: z.literal(type),
    time: z.number().optional(),
    surfaceOp: z.unknown().optional(),
    data: z.object(data),
  })

const turnEnd = z.object({
  kind: z.string(),
  error: z.object({ code: z.string().optional(), message: z.string().optional() }).optional(),
})

const tokens = z.number().default(0)
const usage = z.object({ inputTokens: tokens, cacheReadTokens: tokens, outputTokens: tokens })

const chunk = z.object({ type: z.string(), index: z.number().optional(), text: z.string().optional() })

const rowSchema = z.discriminatedUnion('type', [
  row('user/message', { content, source: z.object({ kind: z.string() }).optional() }),
  row('developer/message', { content: content.optional(), message: z.object({ content }).optional() }),
  row('assistant/message', { message: z.object({ content }), usage: usage.optional().catch(undefined) }),
  row('assistant/chunk', { chunk: chunk.optional().catch(undefined) }),
  row('text-chunks', { texts: z.array(z.string()).catch([]) }),
  row('tool/call', { callId: z.string(), name: z.string(), arguments: z.string() }),
  row('tool/result', {
    message: z.object({ content, isError: z.boolean().optional(), source: z.object({ callId: z.string() }) }),
  }),
  row('turn/end', { reason: turnEnd }),
  row('compaction/summary', {}),
  row('session/title', { title: z.string(), source: z.object({ kind: z.string() }).optional().catch(undefined) }),
  row('subagent/descriptor', { label: z.string().optional().catch(undefined) }),
])
const rowTypes = new Set<unknown>(rowSchema.options.map((option) => option.shape.type.value))

export const NEWEST_FORMAT = 4

const optionalText = z.string().optional().catch(undefined)
const headerSchema = z
  .object({
    type: z.literal('session'),
    version: z.int(),
    id: optionalText,
    cwd: optionalText,
    parentSession: optionalText,
    origin: optionalText,
  })
  // A fork names a parent too, but is a session of its own.
  .transform(({ version, id, cwd = '', parentSession = null, origin }) => ({
    version,
    id,
    cwd,
    parent: origin === 'subagent' ? parentSession : null,
  }))

export type Block = z.output<typeof block>
export type TurnEnd = z.output<typeof turnEnd>
export type Row = z.output<typeof rowSchema>

export function parseHeader(line: string): z.output<typeof headerSchema> | undefined {
  return headerSchema.safeParse(parseJson(line)).data
}

/** `silent`: a row that we know to say nothing to a reader. */
export function parseRow(line: string): Row | 'silent' | 'unknown' | 'damaged' {
  const value = parseJson(line)
  if (typeof value?.type !== 'string') return 'damaged'
  // A failed parse is the slow path.
  if (rowTypes.has(value.type)) return rowSchema.safeParse(value).data ?? 'unknown'
  return SILENT_ROWS.has(value.type) ? 'silent' : 'unknown'
}

function parseJson(line: string): { type?: unknown } | null {
  try {
    return JSON.parse(line) as { type?: unknown } | null
  } catch {
    return null
  }
}
