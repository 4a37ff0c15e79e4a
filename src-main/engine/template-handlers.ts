// The API's methods for templates.
import type { Handlers } from '#shared/api/api.ts'
import type { TemplateOutputs } from '#shared/api/templates.ts'
import type { Engine } from './engine.ts'

export function templateHandlers(_engine: Engine): Pick<Handlers, keyof TemplateOutputs> {
  return {}
}
