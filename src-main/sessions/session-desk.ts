// Answers what is asked about sessions, from the index, our runs and DSH, and says when the answers have changed.
import pLimit from 'p-limit'
import type { SearchQuery, SearchResult, SessionList } from '#shared/sessions.ts'
import type { DshLink } from '../dsh/link.ts'
import type { RunBook } from '../runs/run-book.ts'
import type { SessionIndex } from './session-index.ts'
import { indexRuns } from './work-documents.ts'

interface Sources {
  index: SessionIndex
  book: RunBook
  link: () => DshLink
  announce: () => void
}

export class SessionDesk {
  readonly #sources: Sources
  readonly #inTurn = pLimit(1)
  #heard?: DshLink

  constructor(sources: Sources) {
    this.#sources = sources
    sources.index.on('change', sources.announce)
  }

  async list(count: number): Promise<SessionList> {
    this.#hear()
    const list = await this.#sources.index.list(count)
    const { running } = this.#sources.link()
    return { ...list, running: running && [...running] }
  }

  async search(query: SearchQuery, waits = false): Promise<SearchResult> {
    this.#hear()
    const thread = await this.#sources.index.open()
    if (waits) await thread.catchUp()
    await this.#inTurn(() => indexRuns(this.#sources.book, thread))
    return thread.search(query)
  }

  /** The link is another one once DSH's home has been changed. */
  #hear(): void {
    const link = this.#sources.link()
    if (link === this.#heard) return
    this.#heard?.off('running', this.#onRunning)
    this.#heard = link.on('running', this.#onRunning)
  }

  readonly #onRunning = (): void => {
    const { index, link, announce } = this.#sources
    announce()
    index
      .open()
      .then((thread) => thread.expect([...(link().running ?? [])]))
      // Whatever is wrong with the index is told to the next caller.
      .catch(() => {})
  }
}
