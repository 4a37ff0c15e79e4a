// Brings one log's entry in the index up to date, reading only what was appended.
import path from 'node:path'
import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { LogFile } from '../conversations/log-file.ts'
import { NEWEST_FORMAT, parseHeader } from '../conversations/log-rows.ts'
import { addPage, type Bookmark, emptyOutline, type Outline, PAGE_BYTES, sealOf } from '../conversations/outline.ts'
import { assignmentsIn } from '../conversations/task-part.ts'
import { Transcriber } from '../conversations/transcriber.ts'
import type { IndexedLog, LogStore } from './log-store.ts'
import type { FoundLog } from './scan.ts'

const ROWS_BETWEEN_YIELDS = 100
const TITLE_LENGTH = 120

export async function indexLog(store: LogStore, found: FoundLog, signal: AbortSignal): Promise<void> {
  const known = store.logIn(found.folder)
  const log = known && stillHolds(known, found) ? known : unread(found, known?.key ?? store.nextKey())
  // An engine that was killed may have stored some of the messages that follow.
  if (known) store.rewind(log)

  const file = new LogFile(found.file, log.offset)
  const outline = JSON.parse(log.outline) as Outline
  const transcriber = new Transcriber(outline.carried)
  let lines: string[] | undefined
  let from: number
  do {
    from = file.offset
    const page = { offset: from, start: log.messages, carried: structuredClone(outline.carried) }
    lines = await file.readNewLines({ bytes: PAGE_BYTES }).catch(() => undefined)
    signal.throwIfAborted()
    if (from === 0) store.put(Object.assign(log, headerOf(lines)))
    for (let start = 0; lines && start < lines.length; start += ROWS_BETWEEN_YIELDS) {
      if (start > 0) await yieldToOthers(undefined, { signal })
      transcriber.add(lines.slice(start, start + ROWS_BETWEEN_YIELDS))
      const messages = transcriber.messages.splice(0)
      store.add(log, messages)
      outline.assignments.push(...assignmentsIn(messages, log.messages))
      log.messages += messages.length
      log.title ||= messages.find(({ kind }) => kind === 'user')?.text ?? ''
    }
    addPage(outline.pages, { ...page, bytes: file.offset - from, count: log.messages - page.start })
  } while (file.offset > from && file.offset < found.size)

  const isLog = lines !== undefined && (log.format >= 0 || found.size === 0)
  const isWhole = file.offset >= found.size
  store.put({
    ...log,
    ...found,
    // One that could not be opened is tried again, even if it has not changed.
    size: lines ? found.size : -1,
    offset: file.offset,
    seal: sealOf(found.file, file.offset),
    outline: JSON.stringify(outline),
    title: (transcriber.title ?? log.title).trim().slice(0, TITLE_LENGTH).toWellFormed().replace(/\s+/g, ' '),
    fault: isLog ? (log.format > NEWEST_FORMAT ? 'newer' : isWhole ? null : 'torn') : 'unreadable',
    damaged: log.damaged + file.damaged + transcriber.skipped.damaged,
    unknown: log.unknown + transcriber.skipped.unknown,
  })
}

/** Undefined if the log is no longer the one that was indexed. */
export function bookmarkOf(known: IndexedLog, found: FoundLog): Bookmark | undefined {
  if (!stillHolds(known, found)) return undefined
  const { outline, seal, unknown, damaged, format } = known
  return { ...(JSON.parse(outline) as Outline), seal, skipped: { unknown, damaged }, isNewer: format > NEWEST_FORMAT }
}

/** A log that changed without growing was written anew, even if it ends as it did. */
export function stillHolds(known: IndexedLog, { file, size, updatedAt }: FoundLog): boolean {
  const isSameOrLonger = size > known.size || (size === known.size && updatedAt === known.updatedAt)
  return known.file === file && isSameOrLonger && known.seal === sealOf(file, known.offset)
}

function unread(found: FoundLog, key: number): IndexedLog {
  const nothing = { size: -1, offset: 0, seal: '', messages: 0, format: -1, fault: null, damaged: 0, unknown: 0 }
  const outline = JSON.stringify(emptyOutline())
  return { ...found, ...nothing, key, outline, id: path.basename(found.folder), title: '', cwd: '', parent: null }
}

function headerOf([first = '']: string[] = []): Partial<IndexedLog> {
  const header = parseHeader(first)
  if (!header) return {}
  const { id, cwd, parent, version } = header
  return { ...(id && { id }), cwd, parent, format: version }
}
