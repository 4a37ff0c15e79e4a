// What we know about a lane. It is kept beside the lane, where a member cannot write.
import fs from 'node:fs'
import type { Checkout } from '../git/run-git.ts'

export interface LaneRecord {
  gitDir: string
  /** The user's checkout, whose clones of submodules the lane copies. */
  source: Checkout
  /** The commit that we put it on. A person may have committed on top of it. */
  base: string
  /** `ignored` is what it made that git ignores, such as `node_modules/`. Once any is gone, so is the preparation. */
  prepared?: { commands: string[]; commit: string; ignored?: string[] }
  /** Files that preparing made and git does not ignore, with their stamps. While unchanged, they are nobody's work. */
  made: [path: string, stamp: string][]
}

/** Undefined also for one that a power cut has left empty. */
export function readRecord(root: string): LaneRecord | undefined {
  try {
    return JSON.parse(fs.readFileSync(`${root}.json`, 'utf8')) as LaneRecord
  } catch {
    return undefined
  }
}

export function writeRecord(root: string, record: LaneRecord): void {
  fs.writeFileSync(`${root}.json.new`, JSON.stringify(record))
  fs.renameSync(`${root}.json.new`, `${root}.json`)
}

export function removeRecord(root: string): void {
  fs.rmSync(`${root}.json`, { force: true })
}
