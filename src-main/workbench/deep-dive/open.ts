import type { Handlers } from '#shared/api/api.ts'
import type { DeepDiveOutputs } from '#shared/api/deep-dive.ts'
import type { Engine } from '../../engine/engine.ts'

export function openDeepDive(_engine: Engine): Pick<Handlers, keyof DeepDiveOutputs> {
  return {}
}
