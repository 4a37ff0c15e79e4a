// Where each page of a log starts. With this, any part of it can be read without counting up to there.
import { hash } from 'node:crypto'
import fs from 'node:fs'
import type { Skipped } from '#shared/conversation.ts'
import type { Assignment } from './task-part.ts'
import type { Carried } from './transcriber.ts'

export const PAGE_BYTES = 64 * 1024
const SEAL_BYTES = 256

export interface Page {
  offset: number
  bytes: number
  /** The position of its first message. */
  start: number
  count: number
  carried: Carried
}

export interface Outline {
  pages: Page[]
  assignments: Assignment[]
  /** Past the last page. */
  carried: Carried
}

/** All that an earlier reader learned of a log, for the next one to go on from. */
export interface Bookmark extends Outline {
  seal: string
  skipped: Skipped
  isNewer: boolean
}

export const emptyOutline = (): Outline => ({ pages: [], assignments: [], carried: { calls: [] } })

/** A live log grows by a few rows at a time, which join the last page until it is full. Gives the last page. */
export function addPage(pages: Page[], page: Page): Page {
  const last = pages.at(-1)
  if (!last || last.bytes + page.bytes > PAGE_BYTES) {
    pages.push(page)
    return page
  }
  return (pages[pages.length - 1] = { ...last, bytes: last.bytes + page.bytes, count: last.count + page.count })
}

/** Of the bytes just before `offset`. It differs once the file has been cut short or written anew. */
export function sealOf(file: string, offset: number): string {
  let descriptor: number | undefined
  try {
    descriptor = fs.openSync(file, 'r')
    const bytes = Buffer.alloc(Math.min(offset, SEAL_BYTES))
    return hash('sha1', bytes.subarray(0, fs.readSync(descriptor, bytes, { position: offset - bytes.length })))
  } catch {
    return 'unreadable'
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor)
  }
}
