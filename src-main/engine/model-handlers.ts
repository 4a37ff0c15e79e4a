// The API's methods for model rules.
import type { Handlers } from '#shared/api/api.ts'
import type { ModelOutputs } from '#shared/api/models.ts'
import type { Engine } from './engine.ts'

export function modelHandlers(_engine: Engine): Pick<Handlers, keyof ModelOutputs> {
  return {}
}
