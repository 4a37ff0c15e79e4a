// A lane: a git worktree of ours in which one task works at a time.
import fs from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { changedPaths, commitTree } from '../git/commits.ts'
import { entryAt, isPlainFile } from '../git/entries.ts'
import type { Checkout } from '../git/run-git.ts'
import { type PathChange, readStatus, type Status, withoutPhantoms } from '../git/status.ts'
import { changedSubmodules, fillSubmodules } from '../git/submodules.ts'
import { detachHead, updateRef } from '../git/update-ref.ts'
import {
  addWorktree,
  checkOut,
  discardChanges,
  isIntact,
  mendWorktree,
  removeUntracked,
  uncommit,
  untrackedFolders,
  writeTree,
  writeTreeAside,
} from '../git/worktree.ts'
import { auditChanges } from '../runs/rules/audit.ts'
import { declaresDependencies } from '../runs/rules/manifests.ts'
import { type LaneRecord, readRecord, removeRecord, writeRecord } from './record.ts'

const EVERY_FILE = ['--untracked-files=all', '--ignored=matching', '--ignore-submodules=all']

export class Lane implements Checkout {
  readonly root: string
  #record: LaneRecord
  /** Just made, so it holds its base and nothing else. */
  #isNew = false

  private constructor(root: string, record: LaneRecord) {
    this.root = root
    this.#record = record
  }

  /** The lane at `root` as it was left, unless it is missing or broken. */
  static at(root: string): Lane | undefined {
    const record = readRecord(root)
    return record && isIntact({ root, gitDir: record.gitDir }) ? new Lane(root, record) : undefined
  }

  /** The same, or else a new one at `commit`. */
  static async open(source: Checkout, root: string, commit: string): Promise<Lane> {
    const existing = Lane.at(root)
    if (existing) {
      existing.#record.source = source
      return existing
    }
    setAside(root)
    const lane = new Lane(root, {
      gitDir: (await addWorktree(source, root, commit)).gitDir,
      source,
      base: commit,
      made: [],
    })
    await lane.checkOut(commit)
    lane.#isNew = true
    return lane
  }

  /** For a lane whose files are there while git has lost track of it, as after `git worktree prune`. */
  static async recover(source: Checkout, root: string): Promise<Lane | undefined> {
    const record = readRecord(root)
    const aside = record && setAside(root)
    if (!record || !aside) return undefined
    const lane = new Lane(root, { ...record, source, gitDir: (await addWorktree(source, root, record.base)).gitDir })
    fs.rmSync(root, { recursive: true })
    fs.renameSync(aside, root)
    mendWorktree(lane)
    await uncommit(lane, record.base)
    lane.#save({})
    return lane
  }

  get base(): string {
    return this.#record.base
  }

  get gitDir(): string {
    return this.#record.gitDir
  }

  /** What has been changed since we put the lane on its base. Commits made there by hand become changes again. */
  async work(): Promise<Status> {
    mendWorktree(this)
    const status = await this.#status()
    if (status.head === this.#record.base) return status
    await uncommit(this, this.#record.base)
    return this.#status()
  }

  /** Undefined unless it is a plain file. */
  async textOf(file: string): Promise<string | undefined> {
    return isPlainFile(this.root, file) ? fs.promises.readFile(path.join(this.root, file), 'utf8') : undefined
  }

  /** All the work that is there now but secrets, whatever its scope, without disturbing it. With none, `tree` is `head`. */
  async snapshot(): Promise<{ head: string; tree: string }> {
    const { base } = this.#record
    const { head, changes } = await this.#status()
    const committed =
      head === base ? [] : (await changedPaths(this, base, head)).map((file) => ({ path: file, deleted: false }))
    const barred = new Set(
      auditChanges({ inScope: [], outOfScope: [] }, [...changes, ...committed]).map((fault) => fault.path),
    )
    const paths = [...changes, ...committed].map((change) => change.path).filter((file) => !barred.has(file))
    return { head: base, tree: paths.length === 0 ? base : await writeTreeAside(this, base, paths) }
  }

  async discard(changes: readonly PathChange[]): Promise<void> {
    await discardChanges(this, changes)
    if (changes.some((change) => change.path.endsWith('/')))
      await fillSubmodules(this, this.#record.source, this.#record.base)
  }

  /** Drops all work. Ignored files and what preparing made stay, so dependencies are still installed. */
  async moveTo(commit: string): Promise<void> {
    await this.checkOut(commit)
    const { made } = this.#record
    if (made.length === 0) return removeUntracked(this, { ignoredToo: false })
    await this.discard((await this.#status()).changes)
    const idle = (await untrackedFolders(this)).filter((folder) => !made.some(([file]) => file.startsWith(folder)))
    if (idle.length > 0) await removeUntracked(this, { ignoredToo: false, within: idle })
  }

  /** The same, and quicker for whoever knows that the lane holds the files of the commit `held` and no others. */
  async startAt(commit: string, held = this.#isNew ? this.base : undefined): Promise<void> {
    this.#isNew = false
    if (held === undefined) return this.moveTo(commit)
    const changed = held === commit ? [] : await changedPaths(this, held, commit)
    // A change of the rules may uncover files that were ignored.
    if (changed.some((file) => /\.gitignore$/i.test(file))) return this.moveTo(commit)
    if (changed.length > 0) return this.checkOut(commit)
    if (commit === this.base) return
    await detachHead(this, commit)
    this.#save({ base: commit })
  }

  /** Leaves the difference between the two commits as uncommitted work on `base`. */
  async unpack(commit: string, base: string): Promise<void> {
    await this.moveTo(commit)
    await uncommit(this, base)
    this.#save({ base })
  }

  /** Leaves nothing but the commit's own files. */
  async wipeTo(commit: string): Promise<void> {
    this.#save({ prepared: undefined, made: [] })
    await this.checkOut(commit)
    await removeUntracked(this, { ignoredToo: true })
  }

  /** Saves to a ref whatever no hand-in has committed, and gives the ref. */
  async saveLeftovers(): Promise<string | undefined> {
    await this.work()
    const [{ head, tree }, handedIn] = await Promise.all([this.snapshot(), writeTree(this, [])])
    if (tree === head || tree === handedIn) return undefined
    const commit = await commitTree(this, tree, [head], `Left in ${path.basename(this.root)}`)
    await updateRef(this, `refs/control-room/lanes/${commit}`, commit)
    return `refs/control-room/lanes/${commit}`
  }

  /** Links in the lane are removed, never followed. */
  async remove(): Promise<void> {
    await this.saveLeftovers()
    await fs.promises.rm(this.root, { recursive: true, force: true, maxRetries: 3 })
    fs.rmSync(this.gitDir, { recursive: true, force: true })
    removeRecord(this.root)
  }

  isPreparedOtherwise(commands: string[]): boolean {
    const { prepared } = this.#record
    return prepared !== undefined && !isDeepStrictEqual(prepared.commands, commands)
  }

  async isPreparedFor(commands: string[], commit: string): Promise<boolean> {
    const { prepared, made } = this.#record
    if (!prepared) return commands.length === 0
    if (this.isPreparedOtherwise(commands)) return false
    if (made.some(([file, stamp]) => this.#stamp(file) !== stamp)) return false
    if (prepared.ignored?.some((file) => !entryAt(this.root, file))) return false
    if (prepared.commit === commit) return true
    // The commit that it was prepared on may never have landed, and git may since have collected it.
    const changed = await changedPaths(this, prepared.commit, commit).catch(() => undefined)
    return changed !== undefined && !changed.some(declaresDependencies)
  }

  /** Gives the ignored files that tasks and checks have left, which are no part of what preparing makes. */
  async beginPreparing(): Promise<string[]> {
    const installed = new Set(this.#record.prepared?.ignored)
    this.#save({ prepared: undefined })
    return (await readStatus(this, EVERY_FILE)).ignored.filter((file) => !installed.has(file))
  }

  async notePrepared(commands: string[], commit: string, litter: readonly string[]): Promise<void> {
    await checkOut(this, commit)
    const { changes, ignored } = await readStatus(this, EVERY_FILE)
    const made = changes
      .filter(({ tracked }) => !tracked)
      .map(({ path: file }): [string, string] => [file, this.#stamp(file)])
    const installed = [...new Set(ignored).difference(new Set(litter))]
    this.#save({ prepared: { commands, commit, ignored: installed }, made })
  }

  /** Untracked files stay. */
  async checkOut(commit: string): Promise<void> {
    mendWorktree(this)
    await checkOut(this, commit)
    await fillSubmodules(this, this.#record.source, commit)
    this.#save({ base: commit })
  }

  async #status(): Promise<Status> {
    const { made, source, base } = this.#record
    const [status, submodules] = await Promise.all([
      readStatus(this, EVERY_FILE),
      changedSubmodules(this, source, base),
    ])
    const stamps = new Map(made)
    const isPrepared = (file: string): boolean => stamps.has(file) && stamps.get(file) === this.#stamp(file)
    const changes = await withoutPhantoms(
      this,
      status.changes.filter((change) => change.tracked || !isPrepared(change.path)),
    )
    return {
      ...status,
      changes: [...changes, ...submodules.map((folder) => ({ path: `${folder}/`, tracked: false, deleted: false }))],
    }
  }

  #stamp(file: string): string {
    const stats = entryAt(this.root, file)
    return stats ? `${stats.size}@${stats.mtimeMs}` : ''
  }

  #save(changes: Partial<LaneRecord>): void {
    this.#record = { ...this.#record, ...changes }
    writeRecord(this.root, this.#record)
  }
}

/** A lane that git can no longer read may still hold work, so it is renamed and never deleted. Gives its new path. */
export function setAside(root: string): string | undefined {
  const aside = fs.existsSync(root) ? `${root}-set-aside-${Date.now()}` : undefined
  if (aside) fs.renameSync(root, aside)
  removeRecord(root)
  return aside
}
