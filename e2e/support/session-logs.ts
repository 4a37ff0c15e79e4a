// Session logs as DSH writes them, for tests that need more or odder ones than a real DSH would make in the time.
import fs from 'node:fs'
import path from 'node:path'
import { zstdCompressSync } from 'node:zlib'

const content = (text: string): object[] => [{ type: 'text', text }]

export const header = (id: string, more = {}): object => ({ type: 'session', version: 0, id, cwd: '/shop', ...more })
export const titled = (title: string): object => ({ type: 'session/title', data: { title } })
export const asked = (text: string): object => ({
  type: 'user/message',
  data: { content: content(text), source: { kind: 'user' } },
})
export const replied = (text: string): object => ({
  type: 'assistant/message',
  data: { message: { content: content(text) } },
})
export const ran = (command: string, output: string): object[] => [
  { type: 'tool/call', data: { callId: 'c', name: 'bash', arguments: JSON.stringify({ command }) } },
  { type: 'tool/result', data: { message: { source: { callId: 'c' }, content: content(output) } } },
]

export const frameOf = (rows: object[]): Buffer =>
  zstdCompressSync(rows.map((row) => `${JSON.stringify(row)}\n`).join(''))

/** Rows become one frame. Gives the log's path. */
export function appendLog(home: string, session: string, rows: object[] | Buffer, name = 'session.jsonl.zstd'): string {
  const file = path.join(home, 'sessions', '--shop--', session, name)
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.appendFileSync(file, Array.isArray(rows) ? frameOf(rows) : rows)
  return file
}
