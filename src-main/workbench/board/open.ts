import type { Handlers } from '#shared/api/api.ts'
import type { BoardOutputs } from '#shared/api/board.ts'
import type { Engine } from '../../engine/engine.ts'

export function openBoard(_engine: Engine): Pick<Handlers, keyof BoardOutputs> {
  return {}
}
