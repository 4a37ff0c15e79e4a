import type { Gate } from '#shared/run/gate.ts'
import type { RunSummary } from '#shared/run/progress.ts'

export function countGates(runs: readonly RunSummary[]): number {
  return runs.reduce((sum, run) => sum + run.gates.length, 0)
}

export function oldestFirst(runs: readonly RunSummary[]): { summary: RunSummary; gate: Gate }[] {
  return runs
    .flatMap((summary) => summary.gates.map((gate) => ({ summary, gate })))
    .toSorted((a, b) => a.gate.openedAt - b.gate.openedAt)
}
