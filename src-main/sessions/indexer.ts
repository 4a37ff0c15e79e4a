// The index itself: lists and searches DSH's sessions and our runs. It lives in a thread of its own.
import fs from 'node:fs'
import path from 'node:path'
import type { ConversationKind } from '#shared/conversation.ts'
import { errorText } from '#shared/problem.ts'
import type { IndexState, SearchQuery, SearchResult, SearchScope, SessionList, WorkHit } from '#shared/sessions.ts'
import { newestFamilies } from './families.ts'
import { deleteIndex, IndexFile, isDamage } from './index-file.ts'
import { LogFollower } from './log-follower.ts'
import { LogStore } from './log-store.ts'
import { phrasesOf } from './terms.ts'
import { type RunUpdate, WorkStore } from './work-store.ts'

const KINDS: Record<SearchScope, { said?: ConversationKind[]; work?: WorkHit['kind'][] }> = {
  everything: {},
  conversations: { work: [] },
  prose: { said: ['user', 'assistant'], work: [] },
  tasks: { said: [], work: ['task'] },
  artifacts: { said: [], work: ['artifact'] },
}

interface Opened {
  file: IndexFile
  logs: LogStore
  work: WorkStore
  follower: LogFollower
}

export class Indexer {
  readonly #path: string
  readonly #home: string
  readonly #onChange: () => void
  #opened?: Opened
  #failure?: Error

  constructor(file: string, home: string, onChange: () => void) {
    this.#path = file
    this.#home = home
    this.#onChange = onChange
  }

  /** Resolves once all that is on disk now has been indexed. */
  async catchUp(): Promise<void> {
    try {
      await this.#open().follower.catchUp()
    } catch (error) {
      this.#recoverFrom(error)
      await this.#open().follower.catchUp()
    }
  }

  /** These may be old sessions, whose logs are not watched. */
  expect(sessions: string[]): void {
    this.#use(({ logs, follower }) => {
      for (const { folder } of sessions.flatMap((id) => logs.logOf(id) ?? [])) follower.notice(folder)
    })
  }

  list(count: number): Omit<SessionList, 'running'> {
    return this.#answer(({ logs }) => newestFamilies(logs.summaries(), count))
  }

  search({ text, scope = 'everything', folder, since }: SearchQuery): SearchResult {
    const phrases = phrasesOf(text)
    return this.#answer(({ logs, work }) => {
      const places = work.places()
      const inside = (wanted: string): string[] =>
        places.filter((place) => isWithin(place.folder, wanted)).map(({ cwd }) => cwd)
      const filter = { since, folders: folder === undefined ? undefined : inside(folder) }
      const said = logs.search(phrases, { ...filter, kinds: KINDS[scope].said })
      const done = work.search(phrases, { ...filter, kinds: KINDS[scope].work })
      const folders = [...new Set(places.map((place) => place.folder))].toSorted()
      return { hits: said.hits, work: done.hits, hasMore: said.hasMore || done.hasMore, folders }
    })
  }

  runStamps(): Map<string, string> {
    return this.#use(({ work }) => work.runStamps())
  }

  documentStamps(run: string): string[] {
    return this.#use(({ work }) => work.documentStamps(run))
  }

  putRun(update: RunUpdate): void {
    this.#use(({ work }) => work.put(update))
  }

  removeRun(run: string): void {
    this.#use(({ work }) => work.remove(run))
  }

  close(): void {
    this.#opened?.follower.stop()
    this.#opened?.file[Symbol.dispose]()
    this.#opened = undefined
  }

  /** From the index as it is. Throws what stopped the last indexing, since nobody was waiting to hear it. */
  #answer<Answer>(read: (opened: Opened) => Answer): Answer & IndexState {
    const failure = this.#failure
    this.#failure = undefined
    if (failure) throw failure
    return this.#use((opened) => {
      opened.follower.keepUp()
      return { ...read(opened), ...opened.logs.faults(), pending: opened.follower.pending }
    })
  }

  #use<Result>(use: (opened: Opened) => Result): Result {
    try {
      return use(this.#open())
    } catch (error) {
      this.#recoverFrom(error)
      return use(this.#open())
    }
  }

  #open(): Opened {
    if (!fs.existsSync(this.#path)) this.close()
    if (this.#opened) return this.#opened
    const file = IndexFile.toWrite(this.#path)
    const logs = new LogStore(file)
    const onFailure = (error: unknown): void => {
      this.close()
      if (isDamage(error)) deleteIndex(this.#path)
      else this.#failure = new Error(errorText(error))
      this.#onChange()
    }
    const follower = new LogFollower(logs, this.#home, { onProgress: this.#onChange, onFailure })
    return (this.#opened = { file, logs, work: new WorkStore(file), follower })
  }

  /** Only damage can be mended. After anything else, such as a full disk, the next call starts from what was stored. */
  #recoverFrom(error: unknown): void {
    this.close()
    if (!isDamage(error)) throw error
    deleteIndex(this.#path)
  }
}

const isWithin = (folder: string, parent: string): boolean =>
  path.join(folder, path.sep).startsWith(path.join(parent, path.sep))
