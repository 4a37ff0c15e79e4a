// A lane: a git worktree of ours in which one task works at a time, and what we know about its preparation.
import fs from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { setRef } from '../git/branches.ts'
import { changedPaths, commitTree } from '../git/commits.ts'
import type { Checkout } from '../git/run-git.ts'
import { readStatus, type Status } from '../git/status.ts'
import {
  addWorktree,
  checkOut,
  discardChanges,
  isIntact,
  mendWorktree,
  removeUntracked,
  writeTree,
  writeTreeAside,
} from '../git/worktree.ts'
import { auditChanges } from '../runs/rules/audit.ts'
import { declaresDependencies } from '../runs/rules/manifests.ts'

/** Kept beside the lane, where a member cannot write. */
interface LaneRecord {
  gitDir: string
  prepared?: { commands: string[]; commit: string }
  /** Files that preparing made and git does not ignore, with their stamps. While unchanged, they are nobody's work. */
  made: [path: string, stamp: string][]
}

export class Lane implements Checkout {
  readonly root: string
  #record: LaneRecord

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
  static async open(repository: Checkout, root: string, commit: string): Promise<Lane> {
    const existing = Lane.at(root)
    if (existing) return existing
    setAside(root)
    const worktree = await addWorktree(repository, root, commit)
    await checkOut(worktree, commit)
    const lane = new Lane(root, { gitDir: worktree.gitDir, made: [] })
    lane.#save({})
    return lane
  }

  get gitDir(): string {
    return this.#record.gitDir
  }

  /** What has been changed on top of HEAD. */
  async work(): Promise<Status> {
    const status = await readStatus(this, ['--untracked-files=all', '--ignored=matching', '--ignore-submodules=all'])
    const made = new Map(this.#record.made)
    const isPrepared = (file: string): boolean => made.has(file) && made.get(file) === this.#stamp(file)
    return { ...status, changes: status.changes.filter((change) => change.tracked || !isPrepared(change.path)) }
  }

  /** Undefined for a link or a folder. */
  async textOf(file: string): Promise<string | undefined> {
    const onDisk = path.join(this.root, file)
    return (await fs.promises.lstat(onDisk)).isFile() ? fs.promises.readFile(onDisk, 'utf8') : undefined
  }

  /** All the work that is there now but secrets, whatever its scope, without disturbing it. With none, `tree` is `head`. */
  async snapshot(): Promise<{ head: string; tree: string }> {
    const { head, changes } = await this.work()
    const barred = new Set(auditChanges({ inScope: [], outOfScope: [] }, changes).map((fault) => fault.path))
    const paths = changes.map((change) => change.path).filter((file) => !barred.has(file))
    return { head, tree: paths.length === 0 ? head : await writeTreeAside(this, head, paths) }
  }

  /** Drops all work. Ignored files and what preparing made stay, so dependencies are still installed. */
  async moveTo(commit: string): Promise<void> {
    mendWorktree(this)
    await checkOut(this, commit)
    if (this.#record.made.length === 0) await removeUntracked(this, { ignoredToo: false })
    else await discardChanges(this, (await this.work()).changes)
  }

  /** Leaves nothing but the commit's own files. */
  async wipeTo(commit: string): Promise<void> {
    this.#save({ prepared: undefined, made: [] })
    mendWorktree(this)
    await checkOut(this, commit)
    await removeUntracked(this, { ignoredToo: true })
  }

  /** Whatever no hand-in has committed is saved to a ref first. Links in the lane are removed, never followed. */
  async remove(): Promise<void> {
    mendWorktree(this)
    const [{ head, tree }, committed] = await Promise.all([this.snapshot(), writeTree(this, [])])
    if (tree !== head && tree !== committed) {
      const commit = await commitTree(this, tree, [head], `Left in ${path.basename(this.root)}`)
      await setRef(this, `refs/control-room/lanes/${commit}`, commit)
    }
    await fs.promises.rm(this.root, { recursive: true, force: true, maxRetries: 3 })
    for (const leftover of [this.gitDir, `${this.root}.json`]) fs.rmSync(leftover, { recursive: true, force: true })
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
    if (prepared.commit === commit) return true
    // The commit that it was prepared on may never have landed, and git may since have collected it.
    const changed = await changedPaths(this, prepared.commit, commit).catch(() => undefined)
    return changed !== undefined && !changed.some(declaresDependencies)
  }

  forgetPreparation(): void {
    this.#save({ prepared: undefined })
  }

  async notePrepared(commands: string[], commit: string): Promise<void> {
    await checkOut(this, commit)
    const { changes } = await readStatus(this, ['--untracked-files=all', '--ignore-submodules=all'])
    this.#save({
      prepared: { commands, commit },
      made: changes.map((change) => [change.path, this.#stamp(change.path)]),
    })
  }

  #stamp(file: string): string {
    const stats = fs.lstatSync(path.join(this.root, file), { throwIfNoEntry: false })
    return stats ? `${stats.size}@${stats.mtimeMs}` : ''
  }

  #save(changes: Partial<LaneRecord>): void {
    this.#record = { ...this.#record, ...changes }
    fs.writeFileSync(`${this.root}.json.new`, JSON.stringify(this.#record))
    fs.renameSync(`${this.root}.json.new`, `${this.root}.json`)
  }
}

function readRecord(root: string): LaneRecord | undefined {
  return fs.existsSync(`${root}.json`) ? (JSON.parse(fs.readFileSync(`${root}.json`, 'utf8')) as LaneRecord) : undefined
}

/** A lane that git can no longer read may still hold work, so it is renamed and never deleted. */
export function setAside(root: string): void {
  fs.rmSync(`${root}.json`, { force: true })
  if (fs.existsSync(root)) fs.renameSync(root, `${root}-set-aside-${Date.now()}`)
}
