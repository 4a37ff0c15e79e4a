// The API's methods for the code index.
import type { Handlers } from '#shared/api/api.ts'
import type { CodeOutputs } from '#shared/api/code.ts'
import type { Engine } from './engine.ts'

export function codeHandlers(_engine: Engine): Pick<Handlers, keyof CodeOutputs> {
  return {}
}
