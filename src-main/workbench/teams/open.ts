import type { Handlers } from '#shared/api/api.ts'
import type { TeamOutputs } from '#shared/api/teams.ts'
import type { Engine } from '../../engine/engine.ts'

export function openTeams(_engine: Engine): Pick<Handlers, keyof TeamOutputs> {
  return {}
}
