// Every landing reads the run's branch. In the usual case its files say all that git would, with no process to start.
import fs from 'node:fs'
import path from 'node:path'
import type { Checkout } from './run-git.ts'

const OBJECT_ID = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/

/** The git dir that all the worktrees of its repository share. */
export function commonDirOf({ gitDir }: Checkout): string {
  return path.resolve(gitDir, lineIn(gitDir, 'commondir') ?? '')
}

/** Where the ref points, if it is certain that no worktree has it checked out. Otherwise ask git. */
export function commitOfIdleRef(checkout: Checkout, ref: string): string | undefined {
  const commonDir = commonDirOf(checkout)
  const commit = lineIn(commonDir, ref)
  if (commit === undefined || !OBJECT_ID.test(commit)) return undefined
  const list = path.join(commonDir, 'worktrees')
  const linked = fs.existsSync(list) ? fs.readdirSync(list).map((name) => path.join(list, name)) : []
  const standsElsewhere = (folder: string): boolean => {
    const head = lineIn(folder, 'HEAD') ?? ''
    if (!head.startsWith('ref: ')) return OBJECT_ID.test(head)
    const named = head.slice('ref: '.length)
    // Some file systems ignore case, and a branch may itself be a name for another.
    return named.toLowerCase() !== ref.toLowerCase() && !lineIn(commonDir, named)?.startsWith('ref:')
  }
  return [commonDir, ...linked].every(standsElsewhere) ? commit : undefined
}

function lineIn(folder: string, file: string): string | undefined {
  try {
    return fs.readFileSync(path.join(folder, file), 'utf8').trim()
  } catch {
    return undefined
  }
}
