// One log as pages of messages. Only where each page starts is kept; its messages are read again when they are wanted.
import fs from 'node:fs/promises'
import { setImmediate as yieldToOthers } from 'node:timers/promises'
import type { ConversationMessage, Skipped } from '#shared/conversation.ts'
import { LogFile } from './log-file.ts'
import { NEWEST_FORMAT, parseHeader } from './log-rows.ts'
import { addPage, type Bookmark, emptyOutline, type Page, PAGE_BYTES, sealOf } from './outline.ts'
import { type Assignment, assignmentsIn } from './task-part.ts'
import { Transcriber } from './transcriber.ts'

const KEPT_PAGES = 16
const ROWS_BETWEEN_YIELDS = 200

export class PagedLog {
  readonly assignments: Assignment[]
  isNewer: boolean
  /** How many messages have been found so far. */
  length: number
  readonly #file: LogFile
  readonly #transcriber: Transcriber
  readonly #pages: Page[]
  /** Least recently read first. */
  readonly #kept = new Map<Page, ConversationMessage[]>()
  #seal?: string

  constructor(path: string, bookmark?: Bookmark) {
    const { pages, assignments, carried } = bookmark ?? emptyOutline()
    const { offset = 0, bytes = 0, start = 0, count = 0 } = pages.at(-1) ?? {}
    this.assignments = assignments
    this.isNewer = bookmark?.isNewer ?? false
    this.length = start + count
    this.#file = new LogFile(path, offset + bytes)
    this.#transcriber = new Transcriber(carried, bookmark?.skipped)
    this.#pages = pages
    this.#seal = bookmark?.seal
  }

  /** The reply that is being written, after the last message. */
  get typing(): string | undefined {
    return this.#transcriber.carried.typing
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
    this.#seal = sealOf(this.path, this.#file.offset)
    return true
  }

  /** Whether the bytes that were read last are no longer there. */
  wasRewritten(): boolean {
    return this.#seal !== undefined && this.#seal !== sealOf(this.path, this.#file.offset)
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

  /** Lets go of the messages of all but the pages that were read last. */
  keepOnly(pages: number): void {
    for (const oldest of [...this.#kept.keys()].slice(0, -pages)) this.#kept.delete(oldest)
  }

  #add(page: Page, messages: ConversationMessage[]): void {
    const last = this.#pages.at(-1)
    const added = addPage(this.#pages, page)
    if (!last || added === page) return this.#keep(page, messages)
    const earlier = this.#kept.get(last)
    this.#kept.delete(last)
    if (earlier) this.#keep(added, earlier.concat(messages))
  }

  #keep(page: Page, messages: ConversationMessage[]): void {
    this.#kept.delete(page)
    this.#kept.set(page, messages)
    this.keepOnly(KEPT_PAGES)
  }

  async #readAgain({ offset, bytes, carried }: Page): Promise<ConversationMessage[]> {
    const lines = await new LogFile(this.path, offset).readNewLines({ bytes })
    return transcribe(lines, new Transcriber(structuredClone(carried)))
  }
}

async function transcribe(lines: string[], transcriber: Transcriber): Promise<ConversationMessage[]> {
  for (let start = 0; start < lines.length; start += ROWS_BETWEEN_YIELDS) {
    if (start > 0) await yieldToOthers()
    transcriber.add(lines.slice(start, start + ROWS_BETWEEN_YIELDS))
  }
  return transcriber.messages.splice(0)
}
