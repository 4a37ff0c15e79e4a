// A git repository in memory: commits, refs, merges and the lanes' files.
import { required } from '#shared/run/lookup.ts'

export type Files = Readonly<Record<string, string>>

export interface Commit {
  id: string
  files: Files
  parents: string[]
  text: string
}

export interface Worktree {
  head: string
  files: Files
  /** An ignored file of a member's making, with which every check passes. */
  hasIgnored: boolean
  isPrepared: boolean
}

export const MAIN = 'refs/heads/main'

export const linesOf = (files: Files): string[] => Object.values(files).flatMap((text) => text.split('\n'))

export function differingPaths(a: Files, b: Files): string[] {
  return Object.keys({ ...a, ...b }).filter((path) => a[path] !== b[path])
}

export function withLine(files: Files, path: string, line: string): Files {
  return { ...files, [path]: `${files[path] ?? ''}${line}\n` }
}

export function withPathsFrom(files: Files, source: Files, paths: readonly string[]): Files {
  const kept = Object.entries(files).filter(([path]) => !paths.includes(path))
  return Object.fromEntries([...kept, ...Object.entries(source).filter(([path]) => paths.includes(path))])
}

export class Repository {
  readonly refs = new Map<string, string>()
  readonly lanes = new Map<string, Worktree>()
  /** The files of lanes that were renamed because their work could not be saved. */
  readonly setAside: Files[] = []
  /** A tree is kept as a commit that nothing refers to. */
  readonly #objects = new Map<string, Commit>()

  constructor() {
    this.refs.set(MAIN, this.write({}))
  }

  write(files: Files, parents: string[] = [], text = ''): string {
    const id = String(this.#objects.size + 1).padStart(40, '0')
    this.#objects.set(id, { id, files, parents, text })
    return id
  }

  read(id: string): Commit {
    return required(this.#objects.get(id), `object ${id}`)
  }

  tip(ref: string): Commit {
    return this.read(required(this.refs.get(ref), ref))
  }

  lane(root: string): Worktree {
    return required(this.lanes.get(root), root)
  }

  /** The commit and all its ancestors, newest first. */
  history(id: string): Commit[] {
    const found = new Set([this.read(id)])
    for (const { parents } of found) for (const parent of parents) found.add(this.read(parent))
    return [...found].toSorted((a, b) => (a.id < b.id ? 1 : -1))
  }

  holds(descendant: string, ancestor: string): boolean {
    return this.history(descendant).some(({ id }) => id === ancestor)
  }

  /** A file that both sides changed conflicts as a whole. */
  merge(ours: string, theirs: string): { tree: string; conflicts?: string[] } {
    const shared = new Set(this.history(theirs))
    const base = this.history(ours).find((commit) => shared.has(commit))?.files ?? {}
    const [left, right] = [this.read(ours).files, this.read(theirs).files]
    const incoming = differingPaths(base, right)
    const conflicts = incoming.filter((path) => left[path] !== base[path] && left[path] !== right[path])
    const files = { ...withPathsFrom(left, right, incoming) }
    for (const path of conflicts)
      files[path] = `<<<<<<< ${ours}\n${left[path] ?? ''}=======\n${right[path] ?? ''}>>>>>>> ${theirs}\n`
    return { tree: this.write(files), conflicts: conflicts.length > 0 ? conflicts : undefined }
  }
}
