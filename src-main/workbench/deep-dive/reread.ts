// After rows were written behind the engine's back: brings its memory, and every window, up to them.
import type { Engine } from '../../engine/engine.ts'
import type { Merged } from '../../store/merge.ts'

export function rereadInto({ records, shop, publish }: Engine, changed: Pick<Merged, 'runs' | 'records'>): void {
  records.reload()
  for (const id of changed.runs) shop.book.reload(id)
  for (const { kind, id } of changed.records)
    records.emit('change', { type: 'record', kind, id, record: records.find(kind, id) })
  publish({ type: 'reset' })
}
