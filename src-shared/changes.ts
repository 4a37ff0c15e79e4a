// What a task or a run has changed.

export interface FileChange {
  path: string
  /** On a rename. */
  oldPath?: string
  status: 'added' | 'modified' | 'deleted' | 'renamed'
  added: number
  removed: number
  binary: boolean
}

export interface Changes {
  /** Commits or trees. They are equal when nothing has changed. */
  from: string
  to: string
  files: FileChange[]
  /** Read from a lane that is still in use, so it may change. */
  live: boolean
}

export const LARGEST_DIFF_BYTES = 2_000_000

export type FileDiff =
  /** A unified diff of one file, with git's headers. */
  | { kind: 'text'; patch: string }
  /** Sizes in bytes; a side that does not exist has none. */
  | { kind: 'binary' | 'too-large'; oldSize?: number; newSize?: number }
