import type { Handlers } from '#shared/api/api.ts'
import type { LibraryOutputs } from '#shared/api/library.ts'
import type { Engine } from '../../engine/engine.ts'

export function openLibrary(_engine: Engine): Pick<Handlers, keyof LibraryOutputs> {
  return {}
}
