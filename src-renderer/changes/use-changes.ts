// What the engine says has changed, read again only when something pushed may have altered it.
import pLimit from 'p-limit'
import { useMemo } from 'react'
import type { Change } from '#shared/api/api.ts'
import type { Changes, FileChange, FileDiff } from '#shared/changes.ts'
import type { RunEvent } from '#shared/run/events.ts'
import { call } from '../engine/connection.ts'
import type { Copy } from '../state/replica.ts'
import { type Query, useReplica } from '../state/use-replica.ts'
import { createLoader } from './loader.ts'
import { type Block, blocksOf } from './patch.ts'

/** Whose changes: one task's, or with no task the whole run's. */
export interface Scope {
  run: string
  task?: string
}

export interface Range extends Scope, Pick<Changes, 'from' | 'to'> {}

export type Diff = { kind: 'text'; blocks: Block[] } | Exclude<FileDiff, { kind: 'text' }>

const MOVES_THE_RUN = new Set<RunEvent['type']>(['run.approved', 'run.head-moved', 'run.caught-up'])
const DIFFS_AT_ONCE = 4

export function useChanges({ run, task }: Scope): Copy<Changes> {
  const query = useMemo(
    (): Query<Changes & Scope> => ({
      async read(held) {
        const fresh = { run, task, ...(await call('getChanges', { run, task })) }
        // Loaded diffs are remembered by their file objects.
        return held?.from === fresh.from && held.to === fresh.to ? { ...fresh, files: held.files } : fresh
      },
      apply: (held, change) => (mayAlter(held, change) ? 'stale' : held),
    }),
    [run, task],
  )
  const { value, refusal } = useReplica(query)
  // The last task's changes must not pass for this one's while they are being read.
  return { value: value?.task === task ? value : undefined, refusal }
}

function mayAlter({ live, run, task }: Changes & Scope, change: Change): boolean {
  if (change.type === 'activity') return live && change.run === run && change.task === task
  if (change.type !== 'run' || change.summary.id !== run) return false
  return change.events.some((event) =>
    task === undefined ? MOVES_THE_RUN.has(event.type) : 'task' in event && event.task === task,
  )
}

export const useDiff = createLoader(
  pLimit(DIFFS_AT_ONCE),
  async ({ path, oldPath }: FileChange, { run, from, to }: Range): Promise<Diff> => {
    const diff = await call('getFileDiff', { run, from, to, path, oldPath })
    return diff.kind === 'text' ? { kind: 'text', blocks: blocksOf(diff.patch) } : diff
  },
)
