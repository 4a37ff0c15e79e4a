import type { Handlers } from '#shared/api/api.ts'
import type { CycleOutputs } from '#shared/api/cycles.ts'
import type { Engine } from '../../engine/engine.ts'

export function openCycles(_engine: Engine): Pick<Handlers, keyof CycleOutputs> {
  return {}
}
