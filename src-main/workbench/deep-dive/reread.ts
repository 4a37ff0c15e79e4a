// After rows were written behind the engine's back: brings its memory, and every window, up to them.
import { summarize } from '#shared/run/progress.ts'
import type { Engine } from '../../engine/engine.ts'
import { isSettled } from '../../runs/rules/holdings.ts'
import type { Merged } from '../../store/merge.ts'

export function rereadInto(engine: Engine, changed: Pick<Merged, 'runs' | 'records'>): void {
  const { records, shop } = engine
  const held = new Set(shop.book.unsettled().map(({ id }) => id))
  records.reload()
  for (const id of changed.runs) {
    const run = shop.book.get(id)
    // The book takes an unfinished run into its memory with the next decision about it.
    if (!isSettled(run) && !held.has(id)) shop.book.decide(id, () => [{ type: 'run.clocked', ms: 0, tasks: [] }])
    else
      shop.book.emit('change', {
        before: run,
        after: run,
        events: [],
        summary: summarize(run),
        settled: isSettled(run),
      })
  }
  for (const { kind, id } of changed.records)
    records.emit('change', { type: 'record', kind, id, record: records.find(kind, id) })
  engine.publish({ type: 'reset' })
}
