// Watches for a changing set of files and folders. Always through a folder, since files are replaced by renaming.
import fs from 'node:fs'
import path from 'node:path'
import { type Message, message } from '#shared/i18n/message.ts'
import { errorText } from '#shared/problem.ts'
import { foldName } from '#shared/text.ts'

/** Stands for every name in a folder. */
const ANY = ''

interface Wish {
  /** A folder that was deleted and made again needs a new watch, and may well have its old inode. */
  identity: string
  names: Set<string>
}

export class FolderWatches {
  readonly #onEvent: (folder: string) => void
  readonly #watchers = new Map<string, fs.FSWatcher>()
  #wishes = new Map<string, Wish>()

  /** It is also called for each new watch, as something may have happened just before it began. */
  constructor(onEvent: (folder: string) => void) {
    this.#onEvent = onEvent
  }

  /** Ends all other watches. Gives what stood in the way, if anything did. */
  keepTo(targets: Iterable<string>): Message[] {
    const before = this.#wishes
    this.#wishes = new Map()
    for (const target of targets) this.#wishFor(target, ANY)
    for (const folder of this.#watchers.keys())
      if (before.get(folder)?.identity !== this.#wishes.get(folder)?.identity) this.#end(folder)
    const missing = [...this.#wishes.keys()].filter((folder) => !this.#watchers.has(folder))
    return missing.flatMap((folder) => this.#begin(folder)).slice(0, 1)
  }

  /** What is no folder, or not there yet, is watched from the nearest folder above it. */
  #wishFor(folder: string, name: string): void {
    const identity = identityOf(folder)
    const parent = path.dirname(folder)
    if (identity !== undefined)
      this.#wishes.set(folder, { identity, names: (this.#wishes.get(folder)?.names ?? new Set<string>()).add(name) })
    else if (parent !== folder) this.#wishFor(parent, foldName(path.basename(folder)))
  }

  #begin(folder: string): Message[] {
    const hear = (_: string, name: string | null): void => {
      // An event of the folder itself, such as its removal, comes under its own name.
      const isOwn = name === null || name === path.basename(folder)
      const names = this.#wishes.get(folder)?.names
      if (isOwn || names?.has(ANY) || names?.has(foldName(name))) this.#onEvent(folder)
    }
    try {
      const watcher = fs.watch(folder, { persistent: false }, hear).on('error', () => {
        this.#end(folder)
        this.#onEvent(folder)
      })
      this.#watchers.set(folder, watcher)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT')
        return [message('mirror.file.unwatched', { file: folder, detail: errorText(error) })]
    }
    this.#onEvent(folder)
    return []
  }

  #end(folder: string): void {
    this.#watchers.get(folder)?.close()
    this.#watchers.delete(folder)
  }
}

function identityOf(folder: string): string | undefined {
  try {
    const stats = fs.statSync(folder, { throwIfNoEntry: false })
    return stats?.isDirectory() ? `${stats.ino} ${stats.birthtimeMs}` : undefined
  } catch {
    return undefined
  }
}
