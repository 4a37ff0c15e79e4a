import { useMemo } from 'react'
import type { Gate } from '#shared/run/gate.ts'
import type { RunSummary } from '#shared/run/progress.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { useSnapshot, useSnapshotCopy } from '../state/snapshot.ts'
import { useSuggestions } from './suggestions.ts'

function countGates(runs: readonly RunSummary[]): number {
  return runs.reduce((sum, run) => sum + run.gates.length, 0)
}

export type InboxItem = { id: string; openedAt: number } & (
  | { summary: RunSummary; gate: Gate }
  | { suggestion: Stored<'suggestion'> }
)

/** The runs' gates and the library's suggestions, oldest first. Undefined until both are known. */
export function useInbox(): InboxItem[] | undefined {
  const runs = useSnapshot((snapshot) => snapshot.runs)
  const { value: suggestions, refusal } = useSuggestions()
  return useMemo(() => {
    if (!suggestions && !refusal) return undefined
    return [
      ...runs.flatMap((summary) =>
        summary.gates.map((gate) => ({ summary, gate, id: gate.id, openedAt: gate.openedAt })),
      ),
      ...(suggestions ?? []).map((suggestion) => ({ suggestion, id: suggestion.id, openedAt: suggestion.createdAt })),
    ].toSorted((a, b) => a.openedAt - b.openedAt)
  }, [runs, suggestions, refusal])
}

/** It needs no snapshot, so the window's title can use it too. */
export function useInboxCount(): number {
  const gates = useSnapshotCopy(({ value }) => countGates(value?.runs ?? []))
  return gates + useSuggestions(({ value }) => value?.length ?? 0)
}
