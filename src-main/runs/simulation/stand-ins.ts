// Takes the place of the git and lane modules. Each call is a step; a change is two, so a crash can fall between it and its answer.
import type { ChangedFile } from '#shared/run/run.ts'
import type { Advance, Branch } from '../../git/branches.ts'
import { type Checkout, GitError } from '../../git/run-git.ts'
import type { PathChange, Status } from '../../git/status.ts'
import { differingPaths, type Files, type Repository, withPathsFrom, type Worktree } from './repository.ts'
import type { Scheduler } from './scheduler.ts'

export const GIT_FAILURE = 'No space left on device'
export const WORKSPACE = { root: '/project', gitDir: '/project/.git', commonDir: '/project/.git' }

let repository: Repository
let scheduler: Scheduler

export function standInFor(world: { repository: Repository; scheduler: Scheduler }): void {
  ;({ repository, scheduler } = world)
}

async function look<Result>(label: string, read: () => Result): Promise<Result> {
  await scheduler.wait('engine', `git ${label}`)
  return read()
}

async function change<Result>(label: string, write: () => Result): Promise<Result> {
  await scheduler.wait('engine', `git ${label}`)
  if (scheduler.mishap('git failed', 80)) throw new GitError([label], 128, GIT_FAILURE)
  const result = write()
  await scheduler.wait('engine', `git ${label} returns`)
  return result
}

const filesOf = (object: string): Files => repository.read(object).files
const short = (commit: string): number => Number(commit)
const laneName = (root: string): string => root.slice(root.lastIndexOf('lane-'))

export const openRepository = async (): Promise<typeof WORKSPACE> => WORKSPACE
export const modifiedFiles = async (): Promise<string[]> => []
export const isBeingRebased = (): boolean => false
export const laneEnvironment = (): object => ({})
export const flagsBetween = async (): Promise<never[]> => []
export const habitsOf = async (): Promise<object> => ({})
export const needsRecommit = (): boolean => false
export const standByForCommits = async (): Promise<void> => {}
export const patchOf = async (): Promise<string> => ''
export const fileIn = async (_: Checkout, tree: string, path: string): Promise<string> => filesOf(tree)[path] ?? ''

export function readBranch(_: Checkout, name: string): Promise<Branch | undefined> {
  return look(`read ${name}`, () => {
    const commit = repository.refs.get(`refs/heads/${name}`)
    return commit ? { name, commit } : undefined
  })
}

export async function ensureBranch(checkout: Checkout, name: string, commit: string): Promise<Branch> {
  const ref = `refs/heads/${name}`
  const create = (): Branch => {
    if (!repository.refs.has(ref)) repository.refs.set(ref, commit)
    return { name, commit: repository.tip(ref).id }
  }
  return (await readBranch(checkout, name)) ?? change(`create ${name}`, create)
}

export function advanceBranch(_: Checkout, { name, commit }: Branch, to: string): Promise<Advance> {
  return change(`move ${name} from ${short(commit)} to ${short(to)}`, () => {
    if (repository.refs.get(`refs/heads/${name}`) !== commit) return { kind: 'overtaken' }
    repository.refs.set(`refs/heads/${name}`, to)
    return { kind: 'moved' }
  })
}

export function updateRef(_: Checkout, ref: string, commit: string): Promise<void> {
  return change(`set ${ref} to ${short(commit)}`, () => void repository.refs.set(ref, commit))
}

export function commitTree(_: Checkout, tree: string, parents: string[], text: string): Promise<string> {
  return look('commit', () => repository.write(filesOf(tree), parents, text))
}

export function mergeCommits(_: Checkout, ours: string, theirs: string): Promise<ReturnType<Repository['merge']>> {
  return look(`merge ${short(ours)} and ${short(theirs)}`, () => repository.merge(ours, theirs))
}

export function isAncestor(_: Checkout, ancestor: string, descendant: string): Promise<boolean> {
  return look(`is ${short(ancestor)} in ${short(descendant)}`, () => repository.holds(descendant, ancestor))
}

export async function changedFiles(_: Checkout, from: string, to: string): Promise<ChangedFile[]> {
  return differingPaths(filesOf(from), filesOf(to)).map((path) => ({ path, added: 1, removed: 0 }))
}

export function writeTree({ root }: Checkout, paths: readonly string[]): Promise<string> {
  return look(`write the tree of ${laneName(root)}`, () => {
    const { head, files } = repository.lane(root)
    return repository.write(withPathsFrom(filesOf(head), files, paths))
  })
}

function alter({ root }: Checkout, label: string, how: (lane: Worktree) => Partial<Worktree>): Promise<void> {
  return change(`${label} in ${laneName(root)}`, () => {
    Object.assign(repository.lane(root), how(repository.lane(root)))
  })
}

export function checkOut(lane: Checkout, commit: string): Promise<void> {
  return alter(lane, `check out ${short(commit)}`, () => ({ head: commit, files: filesOf(commit) }))
}

function uncommit(lane: Checkout, base: string): Promise<void> {
  return alter(lane, `uncommit onto ${short(base)}`, () => ({ head: base }))
}

function discardChanges(lane: Checkout, changes: readonly PathChange[]): Promise<void> {
  const paths = changes.map(({ path }) => path)
  return alter(lane, 'restore', ({ head, files }) => ({ files: withPathsFrom(files, filesOf(head), paths) }))
}

export async function rewriteAsCheckedOut(): Promise<void> {}

export function setAside(root: string): void {
  repository.setAside.push(repository.lanes.get(root)?.files ?? {})
  repository.lanes.delete(root)
}

export class Lane implements Checkout {
  readonly root: string
  readonly gitDir = WORKSPACE.gitDir

  private constructor(root: string) {
    this.root = root
  }

  static at(root: string): Lane | undefined {
    return repository.lanes.has(root) ? new Lane(root) : undefined
  }

  static async open(_: Checkout, root: string, head: string): Promise<Lane> {
    const fresh = { head, files: filesOf(head), hasIgnored: false, isPrepared: false }
    if (!Lane.at(root)) await change(`add ${laneName(root)}`, () => repository.lanes.set(root, fresh))
    return new Lane(root)
  }

  static async recover(): Promise<undefined> {}

  get #tree(): Worktree {
    return repository.lane(this.root)
  }

  work(): Promise<Status> {
    return look(`status of ${laneName(this.root)}`, () => {
      const { head, files, hasIgnored } = this.#tree
      const describe = (path: string): PathChange => ({
        path,
        tracked: path in filesOf(head),
        deleted: !(path in files),
      })
      return { head, ignored: hasIgnored ? ['local'] : [], changes: differingPaths(filesOf(head), files).map(describe) }
    })
  }

  async textOf(path: string): Promise<string | undefined> {
    return this.#tree.files[path]
  }

  async snapshot(): Promise<{ head: string; tree: string }> {
    const { head, changes } = await this.work()
    const paths = changes.map(({ path }) => path)
    return { head, tree: paths.length === 0 ? head : await writeTree(this, paths) }
  }

  moveTo(commit: string): Promise<void> {
    return checkOut(this, commit)
  }

  /** A caller that is wrong about what the lane holds leaves the rest in it, as it would with git. */
  async startAt(head: string, held?: string): Promise<void> {
    if (held === undefined) return this.moveTo(head)
    await alter(this, `move on to ${short(head)}`, ({ files }) => ({
      head,
      files: withPathsFrom(filesOf(head), files, differingPaths(filesOf(held), files)),
    }))
  }

  checkOut(commit: string): Promise<void> {
    return this.moveTo(commit)
  }

  async unpack(commit: string, base: string): Promise<void> {
    await checkOut(this, commit)
    await uncommit(this, base)
  }

  discard(changes: readonly PathChange[]): Promise<void> {
    return discardChanges(this, changes)
  }

  async saveLeftovers(): Promise<string> {
    const { head, tree } = await this.snapshot()
    const commit = await commitTree(this, tree, [head], 'Left over')
    await updateRef(this, `refs/control-room/lanes/${commit}`, commit)
    return `refs/control-room/lanes/${commit}`
  }

  wipeTo(head: string): Promise<void> {
    return alter(this, 'wipe', () => ({ head, files: filesOf(head), hasIgnored: false, isPrepared: false }))
  }

  isPreparedOtherwise(): boolean {
    return false
  }

  async isPreparedFor(commands: string[]): Promise<boolean> {
    return commands.length === 0 || this.#tree.isPrepared
  }

  async beginPreparing(): Promise<string[]> {
    this.#tree.isPrepared = false
    return []
  }

  notePrepared(): Promise<void> {
    return alter(this, 'note the preparation', () => ({ isPrepared: true }))
  }
}
