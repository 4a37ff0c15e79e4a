// A folder of another plugin's state, which is only ever read. What cannot be read becomes a problem.
import { isUtf8 } from 'node:buffer'
import fs from 'node:fs/promises'
import path from 'node:path'
import { setTimeout as sleep, setImmediate as yieldToOthers } from 'node:timers/promises'
import { crc32 } from 'node:zlib'
import { type Message, message } from '#shared/i18n/message.ts'
import { MIRROR_LIMITS } from '#shared/mirror.ts'
import { errorText } from '#shared/problem.ts'
import { type Fields, fieldsOf, isRecord, nameFinder } from './loose.ts'
import { parseModelJson } from './model-json.ts'

const JUST_WRITTEN_MS = 1000
const REREAD_PAUSE_MS = 50
const MOST_BAD_LINES = 1000
const LINES_BETWEEN_YIELDS = 500
/** A FIFO that takes the file's place after the check must not block the open. */
const WITHOUT_WAITING = fs.constants.O_RDONLY | fs.constants.O_NONBLOCK

type Row = Record<string, unknown>

interface Folded<State> {
  state: State
  /** The numbers of the bad lines. */
  bad: string[]
  /** Of the bytes that were read, and how many lines they held. */
  length: number
  checksum: number
  count: number
}

/** For whoever reads the same folders again and again. */
export interface Follower {
  /** Hears of each folder that is listed. */
  follow: (folder: string) => void
  /** By file. It stands in while the file is torn, and spares reading a journal from its start. */
  lastGood: Map<string, unknown>
}

export class StateFolder {
  /** From the workspace, with `/`. */
  readonly path: string
  readonly names: string[]
  readonly problems: Message[]
  /** When the newest of the files that have been read here was written. */
  writtenAt = 0
  readonly #workspace: string
  readonly #follower?: Follower
  readonly #find: (name: string) => string | undefined

  private constructor(workspace: string, relative: string, names: string[], problems: Message[], follower?: Follower) {
    this.#workspace = workspace
    this.#follower = follower
    this.path = relative
    this.names = names.toSorted()
    this.problems = problems
    this.#find = nameFinder(names)
  }

  /** Throws if the workspace cannot be listed. */
  static async ofWorkspace(workspace: string, follower?: Follower): Promise<StateFolder> {
    return new StateFolder(workspace, '', await fs.readdir(workspace), [], follower)
  }

  get name(): string {
    return path.posix.basename(this.path)
  }

  has(name: string): boolean {
    return this.#find(name) !== undefined
  }

  /** What is read in it reports to `problems`. A failure to list it is reported here. */
  async folder(name: string, problems = this.problems): Promise<StateFolder | undefined> {
    if (!this.has(name)) return undefined
    const file = this.#pathOf(name)
    try {
      const names = await fs.readdir(this.#onDisk(name))
      this.#follower?.follow(this.#onDisk(name))
      return new StateFolder(this.#workspace, file, names, problems, this.#follower)
    } catch (error) {
      const isNoFolder = ['ENOTDIR', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '')
      if (!isNoFolder) this.problems.push(message('mirror.file.unreadable', { file, detail: errorText(error) }))
      return undefined
    }
  }

  /** The folders that may be runs, each with a list of problems of its own. */
  async subfolders(): Promise<StateFolder[]> {
    const found: StateFolder[] = []
    for (const name of this.names.filter((one) => !/^\.|\.tmp(-|$)/i.test(one))) {
      const folder = await this.folder(name, [])
      if (folder) found.push(folder)
    }
    return found
  }

  async text(name: string): Promise<string | undefined> {
    const read = await this.#read(name)
    return read && new TextDecoder().decode(read.bytes)
  }

  /** Undefined if the file is missing, or has a problem and was never read without one. */
  async json(name: string, mayReread = true): Promise<unknown> {
    const read = await this.#read(name)
    if (!read) return undefined
    const file = this.#pathOf(name)
    try {
      const { value, isStrict } = parseModelJson(new TextDecoder().decode(read.bytes))
      if (!isStrict) this.problems.push(message('mirror.file.notStrict', { file }))
      if (!isUtf8(read.bytes)) this.problems.push(message('mirror.file.encoding', { file }))
      this.#follower?.lastGood.set(this.#onDisk(name), value)
      return value
    } catch (error) {
      // The plugins sometimes overwrite a file in place.
      if (mayReread && Date.now() - read.writtenAt < JUST_WRITTEN_MS) {
        await sleep(REREAD_PAUSE_MS)
        return this.json(name, false)
      }
      // Text in UTF-16 is full of zeros, which are valid UTF-8.
      const key = read.bytes.subarray(0, 4).includes(0) ? 'mirror.file.encoding' : 'mirror.file.torn'
      this.problems.push(message(key, { file, detail: errorText(error) }))
      return this.#follower?.lastGood.get(this.#onDisk(name))
    }
  }

  async record(name: string): Promise<Fields | undefined> {
    const value = await this.json(name)
    if (isRecord(value)) return fieldsOf(value)
    if (value !== undefined) this.problems.push(message('mirror.file.shape', { file: this.#pathOf(name) }))
    return undefined
  }

  /**
   * Adds each good line of a JSONL file to a state, and counts the others. For a follower, the state of the last
   * reading goes on with the lines that were appended.
   */
  async fold<State>(name: string, empty: State, add: (state: State, row: Row) => void): Promise<State> {
    const { bytes = Buffer.alloc(0) } = (await this.#read(name)) ?? {}
    const [file, key] = [this.#pathOf(name), this.#onDisk(name)]
    const last = this.#follower?.lastGood.get(key) as Folded<State> | undefined
    this.#follower?.lastGood.delete(key)
    const goesOn = last && last.checksum === crc32(bytes.subarray(0, last.length))
    const from: Folded<State> = goesOn ? last : { state: empty, bad: [], length: 0, checksum: 0, count: 0 }
    const { state, bad, length, count } = from
    const lines = bytes.toString('utf8', length).split('\n')
    for (const [index, line] of lines.entries()) {
      if ((index + 1) % LINES_BETWEEN_YIELDS === 0) await yieldToOthers()
      if (!line.trim()) continue
      const row = rowOf(line)
      if (row) add(state, row)
      else if (index === lines.length - 1) this.problems.push(message('mirror.file.lastLine', { file }))
      else bad.push(String(count + index + 1))
      // Each costs an exception, so a large file of something else would take minutes.
      if (bad.length > MOST_BAD_LINES) {
        this.problems.push(message('mirror.file.shape', { file }))
        return state
      }
    }
    if (bad.length > 0) this.problems.push(message('mirror.file.lines', { file, count: bad.length, lines: [...bad] }))
    // A line without its end may yet go on.
    if (lines.at(-1) === '' && bytes.length > 0) {
      const checksum = crc32(bytes.subarray(length), from.checksum)
      const read = { length: bytes.length, checksum, count: count + lines.length - 1 }
      this.#follower?.lastGood.set(key, { ...read, state, bad } satisfies Folded<State>)
    }
    return state
  }

  async #read(name: string): Promise<{ bytes: Buffer; writtenAt: number } | undefined> {
    if (!this.has(name)) return undefined
    const file = this.#pathOf(name)
    const most = MIRROR_LIMITS.fileMegabytes
    try {
      const stats = await fs.stat(this.#onDisk(name))
      if (!stats.isFile()) this.problems.push(message('mirror.file.irregular', { file }))
      else if (stats.size > most * 2 ** 20) this.problems.push(message('mirror.file.tooLarge', { file, most }))
      else {
        const bytes = await fs.readFile(this.#onDisk(name), { flag: WITHOUT_WAITING })
        this.writtenAt = Math.max(this.writtenAt, stats.mtimeMs)
        return { bytes, writtenAt: stats.mtimeMs }
      }
    } catch (error) {
      this.problems.push(message('mirror.file.unreadable', { file, detail: errorText(error) }))
    }
    return undefined
  }

  #pathOf(name: string): string {
    return path.posix.join(this.path, this.#find(name) ?? name)
  }

  #onDisk(name: string): string {
    return path.join(this.#workspace, this.#pathOf(name))
  }
}

export function rowOf(line: string): Row | undefined {
  try {
    const row: unknown = JSON.parse(line.trim())
    return isRecord(row) ? row : undefined
  } catch {
    return undefined
  }
}
