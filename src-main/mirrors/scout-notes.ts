// What the scout remembers between starts, so that it reads no log twice. It can all be found again, so it may be lost.
import fs from 'node:fs'
import * as z from 'zod'

const records = z.array(z.record(z.string(), z.unknown()))
const noteSchema = z.object({
  file: z.string(),
  inode: z.number(),
  size: z.number(),
  writtenAt: z.number(),
  /** How far the file has been read. */
  offset: z.int().min(0),
  gist: z.object({
    session: z.string().optional(),
    cwd: z.string().optional(),
    title: z.string().optional(),
    team: z.object({ members: records, tasks: records, updatedAt: z.number() }).optional(),
  }),
})

export type LogNote = z.output<typeof noteSchema>
export type LogGist = LogNote['gist']

/** By the folder of the session. */
export function loadNotes(file: string): Map<string, LogNote> {
  try {
    return new Map(z.array(z.tuple([z.string(), noteSchema])).parse(JSON.parse(fs.readFileSync(file, 'utf8'))))
  } catch {
    return new Map()
  }
}

export function saveNotes(file: string, notes: Map<string, LogNote>): void {
  try {
    // As private as the logs that it quotes.
    fs.writeFileSync(file, JSON.stringify([...notes]), { mode: 0o600 })
  } catch {
    // The next start takes longer, and no more.
  }
}
