// The files of other team plugins, for tests.
import fs from 'node:fs'
import path from 'node:path'
import { scratchFolder } from './scratch.ts'

export function workspace(files: Record<string, unknown>, root = scratchFolder()): string {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(root, name)
    fs.mkdirSync(path.dirname(file), { recursive: true })
    fs.writeFileSync(file, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content))
    // Old enough not to be read twice.
    fs.utimesSync(file, 1, 1)
  }
  return root
}

/** A journal of cs-bots. A record's revision is its place in the list, unless it has one. */
export function journal(records: object[]): string {
  const events = records.map((record, index) => ({ rev: index + 1, ...record }))
  return events.map((after) => `${JSON.stringify({ rev: after.rev, action: 'edit', after })}\n`).join('')
}

/** A row in the log of the lead of one of DSH's own teams. */
export function teamRow(teamId: string, kind: 'task' | 'member', record: object): object {
  return { type: `team/${kind}`, data: { version: 2, teamId, [kind]: record } }
}
