// Adds our row to the text of DSH's patch file, and takes it out. The parser only finds the place: the text is
// spliced, never printed anew, so the user's comments, tags and layout stay and removal gives back the same bytes.
import { isMap, isSeq, type Node, parseDocument, type YAMLMap, type YAMLSeq } from 'yaml'
import { type Message, message } from '#shared/i18n/message.ts'

const ROW_ID = 'dsh-control-room'
const NO_ROWS = '[]'
const BYTE_ORDER_MARK = '\uFEFF'

/** DSH could not load this text either. */
export class PatchFault extends Error {
  readonly reason: Message

  constructor(reason: Message) {
    super(reason.key)
    this.reason = reason
  }
}

interface BridgeRow {
  rows: YAMLSeq
  row: YAMLMap
  inserts: YAMLSeq
  entry: YAMLMap
}

/** The module that our row names, if there is one. */
export function bridgeUrlIn(text: string): string | undefined {
  const found = findRow(splitMark(text).body)
  return found && String(found.entry.get('name'))
}

export function withBridgeRow(text: string, url: string): string {
  if (bridgeUrlIn(text) === url) return text
  const { mark, body } = splitMark(withoutBridgeRow(text))
  const rows = parseRows(body)
  const [start, end] = rangeOf(rows)
  const row = `insert: [{ id: ${ROW_ID}, name: ${JSON.stringify(url)} }]`
  const margin = body.slice(lineStart(body, start), start)
  if (margin === '' && body.slice(start, end) === NO_ROWS) return mark + splice(body, start, end, `- ${row}`)
  if (rows.flow) return mark + splice(body, start + 1, start + 1, `{ ${row} },`)

  const newline = body.includes('\r\n') ? '\r\n' : '\n'
  const line = `${margin}- ${row}`
  const at = end === lineStart(body, end) ? end : nextLine(body, end)
  return mark + splice(body, at, at, body[at - 1] === '\n' ? line + newline : newline + line)
}

export function withoutBridgeRow(text: string): string {
  const { mark, body } = splitMark(text)
  const found = findRow(body)
  if (!found) return text
  const { rows, row, inserts, entry } = found
  const rest = inserts.items.length > 1 ? cut(body, inserts, entry) : cut(body, rows, row)
  return withoutBridgeRow(mark + rest)
}

function parseRows(body: string): YAMLSeq {
  const { contents, errors } = parseDocument(body, { schema: 'failsafe' })
  const [error] = errors
  if (error) throw new PatchFault(message('dsh.patch.syntax', { line: error.linePos?.[0].line ?? 1 }))
  if (!isSeq(contents)) throw new PatchFault(message(contents ? 'dsh.patch.notList' : 'dsh.patch.empty'))
  return contents
}

function findRow(body: string): BridgeRow | undefined {
  const rows = parseRows(body)
  for (const row of rows.items.filter((item) => isMap(item))) {
    const inserts = row.get('insert')
    if (!isSeq(inserts)) continue
    const entry = inserts.items.filter((item) => isMap(item)).find((item) => item.get('id') === ROW_ID)
    if (entry) return { rows, row, inserts, entry }
  }
  return undefined
}

function cut(body: string, list: YAMLSeq, item: YAMLMap): string {
  const [start] = rangeOf(item)
  const end = contentEnd(item)
  if (list.flow) return body.slice(0, start) + body.slice(end).replace(/^\s*,/, '')

  const dash = body.lastIndexOf('-', start - 1)
  // DSH does not boot on a file without a list.
  if (list.items.length === 1) return splice(body, dash, end, NO_ROWS)
  const before = body.slice(0, lineStart(body, dash))
  const after = nextLine(body, end)
  return body[after - 1] === '\n' ? before + body.slice(after) : before.replace(/\r?\n$/, '')
}

/** A block's own range takes in the comments after it, which are the user's. */
function contentEnd(node: Node): number {
  if (isMap(node) && !node.flow) return contentEnd(node.items.at(-1)?.value as Node)
  if (isSeq(node) && !node.flow) return contentEnd(node.items.at(-1) as Node)
  return rangeOf(node)[1]
}

function rangeOf({ range }: Node): [start: number, end: number] {
  if (!range) throw new Error('Only parsed nodes have a place')
  return [range[0], range[1]]
}

function splitMark(text: string): { mark: string; body: string } {
  const mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : ''
  return { mark, body: text.slice(mark.length) }
}

const lineStart = (text: string, at: number): number => text.slice(0, at).lastIndexOf('\n') + 1
const nextLine = (text: string, at: number): number => text.indexOf('\n', at) + 1 || text.length
const splice = (text: string, from: number, to: number, insert: string): string =>
  text.slice(0, from) + insert + text.slice(to)
