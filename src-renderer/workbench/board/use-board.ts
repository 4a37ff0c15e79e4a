// The board's lists in the page. The engine says what has changed, and the page then reads its page of them again.
import { useEffect, useMemo, useState } from 'react'
import type { ApiInput, ApiOutput, Change } from '#shared/api/api.ts'
import type { RunEvent } from '#shared/run/events.ts'
import type { RecordKind, Stamp, Stored } from '#shared/workbench/records.ts'
import { localDay } from '#shared/workbench/todos.ts'
import { call, onChange } from '../../engine/connection.ts'
import type { Copy } from '../../state/replica.ts'
import { type Query, useReplica } from '../../state/use-replica.ts'

const MINUTE_MS = 60_000

const isAbout = (change: Change, ...kinds: string[]): boolean => change.type === 'record' && kinds.includes(change.kind)

const tells = (change: Change, pattern: RegExp): boolean =>
  change.type === 'run' && change.events.some(({ type }: RunEvent) => pattern.test(type))

const movesCards = (change: Change): boolean =>
  isAbout(change, 'card', 'member') ||
  (change.type === 'run' && change.summary.origin?.kind === 'card' && tells(change, /^(gate|run)\./))

const OUTDATED_BY = {
  listCards: movesCards,
  getCard: movesCards,
  previewAssignment: (change) => movesCards(change) || change.type === 'settings' || change.type === 'workspaces',
  listResults: (change) => tells(change, /^(artifact\.|hand-in\.|attempt\.retired)/),
  listTodos: (change) => isAbout(change, 'todo'),
  openNote: () => false,
} satisfies Record<string, (change: Change) => boolean>

/** A new `edition` reads it again, for what changes outside the engine. */
export function useBoard<Method extends keyof typeof OUTDATED_BY>(
  method: Method,
  input: ApiInput<Method>,
  edition?: unknown,
): Copy<ApiOutput<Method>> {
  const asked = JSON.stringify(input)
  return useReplica(
    useMemo(
      (): Query<ApiOutput<Method>> & { edition: unknown } => ({
        edition,
        read: () => call(method, JSON.parse(asked) as ApiInput<Method>),
        apply: (value, change) => (OUTDATED_BY[method](change) ? 'stale' : value),
      }),
      [method, asked, edition],
    ),
  )
}

/** For a form: it has the saved record before its save returns, so no keystroke falls on an older one. */
export function useLatest<Kind extends RecordKind>(kind: Kind, read: Stored<Kind>): Stored<Kind> {
  const [pushed, setPushed] = useState<Stored<Kind>>()
  const { id } = read
  useEffect(
    () =>
      onChange((change) => {
        if (change.type === 'record' && change.kind === kind && change.id === id && change.record)
          setPushed(change.record as Stamp as Stored<Kind>)
      }),
    [kind, id],
  )
  return pushed?.id === id && pushed.revision > read.revision ? pushed : read
}

/** It turns at the person's own midnight, also in a window that stays open. */
export function useToday(): string {
  const [today, setToday] = useState(() => localDay(new Date()))
  useEffect(() => {
    const timer = setInterval(() => setToday(localDay(new Date())), MINUTE_MS)
    return () => clearInterval(timer)
  }, [])
  return today
}
