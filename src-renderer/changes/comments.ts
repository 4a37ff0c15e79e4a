// Comments that have not been sent. They are kept as they are typed, so neither a reload nor another tab loses a word.
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { useShallow } from 'zustand/react/shallow'
import type { Run, Task } from '#shared/run/run.ts'
import { call } from '../engine/connection.ts'
import { anchorOf, type DiffLine, type Side } from './patch.ts'
import type { Scope } from './use-changes.ts'

export interface Comment extends Scope {
  id: string
  path: string
  side: Side
  line: number
  quote: string
  /** Empty until it is first saved. */
  text: string
  /** What its editor holds, while that is open. */
  draft?: string
}

const QUOTED_LENGTH = 400

const useStore = create(persist<{ comments: Comment[] }>(() => ({ comments: [] }), { name: 'comments' }))
// Otherwise two windows would write over each other's comments.
window.addEventListener('storage', () => void useStore.persist.rehydrate())

function update(change: (comments: Comment[]) => Comment[]): void {
  useStore.setState(({ comments }) => ({ comments: change(comments) }))
}

function isIn(scope: Scope, comment: Comment): boolean {
  return comment.run === scope.run && comment.task === scope.task
}

/** The engine takes none on a run that is not under way, or on a task that was cancelled. */
export function takesComments(run: Run, task?: Task): boolean {
  return run.phase === 'active' && task?.state !== 'cancelled'
}

export function useComments(scope: Scope, path?: string): Comment[] {
  return useStore(
    useShallow(({ comments }) => comments.filter((one) => isIn(scope, one) && one.path === (path ?? one.path))),
  )
}

export function useCommentsOfRun(run: string): Comment[] {
  return useStore(useShallow(({ comments }) => comments.filter((one) => one.run === run)))
}

/** The text counts too: once the file has changed, the same number may be another line. */
export function isOn(line: DiffLine, comment: Comment): boolean {
  return line[comment.side] === comment.line && line.text.slice(0, QUOTED_LENGTH) === comment.quote
}

export function wordsOf({ draft, text }: Comment): string {
  return (draft ?? text).trim()
}

let justOpened: string | undefined

/** True once for the editor that the person opened, and not for one that only scrolled into view. */
export function claimFocus(id: string): boolean {
  const isWanted = justOpened === id
  if (isWanted) justOpened = undefined
  return isWanted
}

export function startComment({ run, task }: Scope, path: string, line: DiffLine): void {
  const id = (justOpened = crypto.randomUUID())
  const quote = line.text.slice(0, QUOTED_LENGTH)
  update((comments) => [...comments, { id, run, task, path, ...anchorOf(line), quote, text: '', draft: '' }])
}

export function openEditor(comment: Comment): void {
  justOpened = comment.id
  typeInto(comment, comment.text)
}

export function typeInto({ id }: Comment, draft: string): void {
  update((comments) => comments.map((one) => (one.id === id ? { ...one, draft } : one)))
}

/** Closes its editor. A comment that is left with no words is deleted. */
export function settle({ id }: Comment, text: string): void {
  update((comments) =>
    comments.flatMap((one) => (one.id !== id ? one : text ? { ...one, text, draft: undefined } : [])),
  )
}

export function forget(gone: readonly Comment[]): void {
  update((comments) => comments.filter(({ id }) => !gone.some((one) => one.id === id)))
}

/** Gives the ids of the tasks that will act on them. */
export async function send(scope: Scope, pending: readonly Comment[]): Promise<string[]> {
  const comments = pending
    .filter(wordsOf)
    .map((one) => ({ path: one.path, side: one.side, line: one.line, quote: one.quote, text: wordsOf(one) }))
  const tasks = await call('requestChanges', { ...scope, comments })
  forget(pending)
  return tasks
}
