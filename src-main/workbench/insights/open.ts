import type { Handlers } from '#shared/api/api.ts'
import type { InsightOutputs } from '#shared/api/insights.ts'
import type { Engine } from '../../engine/engine.ts'

export function openInsights(_engine: Engine): Pick<Handlers, keyof InsightOutputs> {
  return {}
}
