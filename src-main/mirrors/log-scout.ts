// Looks through DSH's logs for native teams, and for the folders that sessions ran in. It reads only what was appended.
import fs from 'node:fs'
import path from 'node:path'
import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { MEMBER_SESSION_PREFIX } from '#shared/bridge-protocol.ts'
import type { MirroredRun } from '#shared/mirror.ts'
import { LogFile } from '../conversations/log-file.ts'
import { namesIn, newestLog } from '../conversations/log-names.ts'
import { foldersIn } from '../sessions/scan.ts'
import { addLine, nativeTeam } from './native-team.ts'
import { loadNotes, type LogNote, saveNotes } from './scout-notes.ts'

const FOLDERS_BETWEEN_YIELDS = 100
const BYTES_AT_ONCE = 256 * 1024
/** An older session is looked at again when it runs, or when DSH starts a new one. */
const FOLLOWED_SESSIONS = 200
const MOST_WORKSPACES = 200

export interface Findings {
  teams: MirroredRun[]
  /** The most recently used, in the order of their names. */
  workspaces: string[]
  pending: number
}

interface ScoutOptions {
  follow?: (folder: string) => void
  /** Unless a session has come or gone, the other folders are taken to be as they were. */
  changed?: ReadonlySet<string>
  /** When it is used up, the rest is left pending for the next call. */
  budgetMs?: number
}

export class LogScout {
  readonly #home: string
  readonly #notesFile: string
  readonly #notes: Map<string, LogNote>
  readonly #teams = new WeakMap<LogNote, MirroredRun | undefined>()
  #projects: string[] = []
  /** The newest last. */
  #backlog: string[] = []
  #isSaved = true

  constructor(home: string, dataFolder: string) {
    this.#home = home
    this.#notesFile = path.join(dataFolder, 'mirrors.json')
    this.#notes = loadNotes(this.#notesFile)
  }

  async look({ follow, changed, budgetMs = Infinity }: ScoutOptions = {}): Promise<Findings> {
    const { sessions = [], above } = Object.groupBy(changed ?? [], (one) =>
      this.#notes.has(one) ? 'sessions' : 'above',
    )
    const isAfresh = this.#backlog.length === 0 && !changed?.size
    const folders = isAfresh || above ? this.#list() : undefined
    const isOtherwise = folders && folders.symmetricDifference(this.#notes).size > 0
    if (folders && (isAfresh || isOtherwise)) await this.#scan(folders)
    else this.#backlog = [...new Set([...this.#backlog, ...sessions])]

    const end = performance.now() + budgetMs
    for (let folder = this.#backlog.pop(); folder !== undefined; folder = this.#backlog.pop()) {
      await this.#read(folder)
      if (performance.now() > end) break
    }
    if (this.#backlog.length === 0 && !this.#isSaved) {
      saveNotes(this.#notesFile, this.#notes)
      this.#isSaved = true
    }

    const newest = [...this.#notes].toSorted(([, a], [, b]) => b.writtenAt - a.writtenAt)
    const followed = newest.slice(0, FOLLOWED_SESSIONS).map(([folder]) => folder)
    for (const folder of [path.join(this.#home, 'sessions'), ...this.#projects, ...followed]) follow?.(folder)
    const workspaces = new Set(
      newest.flatMap(([, { gist }]) => (gist.cwd && path.isAbsolute(gist.cwd) ? gist.cwd : [])),
    )
    return {
      teams: newest.flatMap(([folder, note]) => (note.gist.team && this.#teamIn(folder, note)) ?? []),
      workspaces: [...workspaces].slice(0, MOST_WORKSPACES).toSorted(),
      pending: this.#backlog.length,
    }
  }

  /** For a session that is known to be active, however old it is. */
  foldersOf(sessions: ReadonlySet<string>): string[] {
    return [...this.#notes].flatMap(([folder, { gist }]) => (sessions.has(gist.session ?? '') ? folder : []))
  }

  /** Our own members lead no team, and to follow them and their lanes would take time from their run. */
  #list(): Set<string> {
    const projects = foldersIn(path.join(this.#home, 'sessions')).map((project) => {
      const names = namesIn(project)
      const others = names.filter((name) => !name.startsWith(MEMBER_SESSION_PREFIX))
      return { project, others, isLane: names.length > 0 && others.length === 0 }
    })
    this.#projects = projects.flatMap(({ project, isLane }) => (isLane ? [] : project))
    return new Set(projects.flatMap(({ project, others }) => others.map((name) => project + path.sep + name)))
  }

  async #scan(folders: Set<string>): Promise<void> {
    for (const known of this.#notes.keys()) if (!folders.has(known)) this.#notes.delete(known)
    const stale: [string, number][] = []
    for (const [index, folder] of [...folders].entries()) {
      if (index % FOLDERS_BETWEEN_YIELDS === 0) await yieldToOthers()
      const stamp = stampOf(folder)
      if (stamp && !isAsNoted(stamp, this.#notes.get(folder))) stale.push([folder, stamp.writtenAt])
    }
    this.#backlog = stale.toSorted(([, a], [, b]) => a - b).map(([folder]) => folder)
    this.#isSaved &&= stale.length === 0
  }

  async #read(folder: string): Promise<void> {
    const [stamp, known] = [stampOf(folder), this.#notes.get(folder)]
    if (!stamp) return void this.#notes.delete(folder)
    if (isAsNoted(stamp, known)) return
    const continues =
      known?.file === stamp.file && known.inode === stamp.inode && known.size < stamp.size && known.offset <= stamp.size
    const gist = continues ? structuredClone(known.gist) : {}
    const log = new LogFile(stamp.file, continues ? known.offset : 0)
    let { size } = stamp
    try {
      for (let offset = -1; stamp.file !== folder && offset < log.offset && log.offset < size;) {
        offset = log.offset
        for (const line of await log.readNewLines({ bytes: BYTES_AT_ONCE })) addLine(gist, line, stamp.writtenAt)
      }
    } catch {
      // The next scan tries again. What is wrong with a log is for the list of sessions to say.
      size = -1
    }
    this.#notes.set(folder, { ...stamp, size, offset: log.offset, gist })
  }

  #teamIn(folder: string, note: LogNote): MirroredRun | undefined {
    if (!this.#teams.has(note)) this.#teams.set(note, nativeTeam(note.gist, path.relative(this.#home, folder)))
    return this.#teams.get(note)
  }
}

type Stamp = Omit<LogNote, 'offset' | 'gist'>

/** Of the session's log, or of its folder until it has one. */
function stampOf(folder: string): Stamp | undefined {
  const file = path.join(folder, newestLog(namesIn(folder)) ?? '')
  try {
    const stats = fs.statSync(file)
    if (!stats.isFile() && !stats.isDirectory()) return undefined
    return { file, inode: stats.ino, size: stats.size, writtenAt: stats.mtimeMs }
  } catch {
    return undefined
  }
}

function isAsNoted({ file, size, writtenAt }: Stamp, note: LogNote | undefined): boolean {
  return note?.file === file && note.size === size && note.writtenAt === writtenAt
}
