// One log as pages of messages. Only where each page starts is kept; its messages are read again when they are wanted.
import fs from 'node:fs/promises'
import { setImmediate as yieldToOthers } from 'node:timers/promises'
import type { ConversationMessage, Skipped } from '#shared/conversation.ts'
import { LogFile, readAt } from './log-file.ts'
import { NEWEST_FORMAT, parseHeader } from './log-rows.ts'
import { type Assignment, assignmentsIn } from './task-part.ts'
import { type Carried, Transcriber } from './transcriber.ts'

const PAGE_BYTES = 64 * 1024
const KEPT_PAGES = 16
const SEAL_BYTES = 256
const ROWS_BETWEEN_YIELDS = 200

interface Page {
  offset: number
  bytes: number
  /** The position of its first message. */
  start: number
  count: number
  carried: Carried
}

export class PagedLog {
  readonly assignments: Assignment[] = []
  isNewer = false
  /** How many messages have been found so far. */
  length = 0
  readonly #file: LogFile
  readonly #transcriber = new Transcriber()
  readonly #pages: Page[] = []
  /** Least recently read first. */
  readonly #kept = new Map<Page, ConversationMessage[]>()
  #seal: Buffer = Buffer.alloc(0)

  constructor(path: string) {
    this.#file = new LogFile(path)
  }

  get path(): string {
    return this.#file.path
  }

  get skipped(): Skipped {
    const { unknown, damaged } = this.#transcriber.skipped
    return { unknown, damaged: damaged + this.#file.damaged }
  }

  /** Reads up to a page more, and says whether there was any. One call at a time. */
  async advance(): Promise<boolean> {
    const { offset } = this.#file
    const carried = structuredClone(this.#transcriber.carried)
    const lines = await this.#file.readNewLines({ bytes: PAGE_BYTES })
    if (this.#file.offset === offset) return false
    if (offset === 0) this.isNewer = (parseHeader(lines[0] ?? '')?.version ?? 0) > NEWEST_FORMAT
    const messages = await transcribe(lines, this.#transcriber)
    const page = { offset, bytes: this.#file.offset - offset, start: this.length, count: messages.length, carried }
    this.#add(page, messages)
    for (const assignment of assignmentsIn(messages, this.length)) this.assignments.push(assignment)
    this.length += messages.length
    this.#seal = await this.#readSeal()
    return true
  }

  /** Whether the bytes that were read last are no longer there. */
  async wasRewritten(): Promise<boolean> {
    return !this.#seal.equals(await this.#readSeal())
  }

  /** The messages from position `from` up to `to`, a page at a time. */
  async *between(from: number, to: number): AsyncIterable<ConversationMessage[]> {
    for (const page of this.#pages.filter(({ start, count }) => start < to && start + count > from)) {
      const messages = this.#kept.get(page) ?? (await this.#readAgain(page))
      this.#keep(page, messages)
      yield messages.slice(Math.max(0, from - page.start), to - page.start)
    }
  }

  /** The last few messages, without their positions. Nothing if counting up to them is just as quick. */
  async glimpse(): Promise<ConversationMessage[]> {
    const { size } = await fs.stat(this.path)
    if (size - this.#file.offset < 4 * PAGE_BYTES) return []
    return transcribe(await new LogFile(this.path, size - PAGE_BYTES).readNewLines(), new Transcriber())
  }

  /** A live log grows by a few rows at a time, which join the last page until it is full. */
  #add(page: Page, messages: ConversationMessage[]): void {
    const last = this.#pages.at(-1)
    const earlier = last && last.bytes + page.bytes <= PAGE_BYTES && this.#kept.get(last)
    const added = earlier ? { ...last, bytes: last.bytes + page.bytes, count: last.count + page.count } : page
    if (earlier) {
      this.#pages.pop()
      this.#kept.delete(last)
    }
    this.#pages.push(added)
    this.#keep(added, earlier ? earlier.concat(messages) : messages)
  }

  #keep(page: Page, messages: ConversationMessage[]): void {
    this.#kept.delete(page)
    this.#kept.set(page, messages)
    for (const oldest of [...this.#kept.keys()].slice(0, -KEPT_PAGES)) this.#kept.delete(oldest)
  }

  async #readAgain({ offset, bytes, carried }: Page): Promise<ConversationMessage[]> {
    const lines = await new LogFile(this.path, offset).readNewLines({ bytes })
    return transcribe(lines, new Transcriber(structuredClone(carried)))
  }

  async #readSeal(): Promise<Buffer> {
    await using file = await fs.open(this.path)
    const length = Math.min(this.#file.offset, SEAL_BYTES)
    return await readAt(file, this.#file.offset - length, length)
  }
}

async function transcribe(lines: string[], transcriber: Transcriber): Promise<ConversationMessage[]> {
  for (let start = 0; start < lines.length; start += ROWS_BETWEEN_YIELDS) {
    if (start > 0) await yieldToOthers()
    transcriber.add(lines.slice(start, start + ROWS_BETWEEN_YIELDS))
  }
  return transcriber.messages.splice(0)
}
