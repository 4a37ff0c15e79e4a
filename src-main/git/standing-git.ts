// A git that stays to answer one request after another. Starting git costs several times what a small request does.
import fs from 'node:fs'
import { text } from 'node:stream/consumers'
import pLimit from 'p-limit'
import { commonDirOf } from './loose-refs.ts'
import { type Checkout, GitError, startGit } from './run-git.ts'
import { holdOpen, readUntil } from './processes.ts'

/** Git reads its settings once, and holds open the packs that the user's `git gc` may want to delete. */
export const STANDING_MS = 30_000

const standing = new Map<string, StandingGit>()

/** One for all the worktrees of a repository. */
export function standingGit(checkout: Checkout, args: string[]): StandingGit {
  const gitDir = commonDirOf(checkout)
  // A fresh clone at the same path is another repository.
  const key = [fs.statSync(gitDir, { throwIfNoEntry: false })?.ino, gitDir, ...args].join('\0')
  const git = standing.get(key) ?? new StandingGit({ root: gitDir, gitDir }, args)
  standing.set(key, git)
  return git
}

/** Windows cannot delete a repository in which a git stands. The next request starts another. */
export async function dismissStandingGits(): Promise<void> {
  await Promise.all(standing.values().map((git) => git.dismiss()))
}

type Process = ReturnType<typeof startGit> & { complaint: Promise<string> }

class StandingGit {
  readonly #where: Checkout
  readonly #args: string[]
  readonly #inTurn = pLimit(1)
  #process?: Process

  constructor(where: Checkout, args: string[]) {
    this.#where = where
    this.#args = args
  }

  /** So that the next request need not wait for git to start. */
  standBy(): Promise<void> {
    return this.#inTurn(() => void (this.#process ??= this.#start()))
  }

  /** Gives what git says up to `ending`. It ends at a request that it refuses, and the next one starts another. */
  ask(request: string, ending: string): Promise<string> {
    return this.#inTurn(async () => {
      const { child, closed, complaint } = (this.#process ??= this.#start())
      holdOpen(child, true)
      child.stdin.write(request)
      const answer = await readUntil(child.stdout, ending)
      if (answer === undefined) throw new GitError(this.#args, await closed, await complaint)
      holdOpen(child, false)
      return answer
    })
  }

  dismiss(): Promise<void> {
    return this.#inTurn(async () => {
      this.#process?.child.ref()
      this.#process?.child.stdin.end()
      await this.#process?.closed
    })
  }

  #start(): Process {
    // With its input closed it finishes the request that it has, and ends.
    const { child, closed } = startGit(this.#where, this.#args, { outlivesUs: true, env: { GIT_FLUSH: '1' } })
    child.stdout.setEncoding('utf8')
    holdOpen(child, false)
    const retire = (): void => {
      if (this.#process?.child === child) this.#process = undefined
      child.stdin.end()
    }
    setTimeout(() => void this.#inTurn(retire), STANDING_MS).unref()
    // Its output can close before its exit is heard, and a request made in between would wait for ever.
    child.stdout.on('close', retire)
    child.on('exit', retire)
    closed.catch(retire)
    return { child, closed, complaint: text(child.stderr) }
  }
}
