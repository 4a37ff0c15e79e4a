import type { Handlers } from '#shared/api/api.ts'
import type { RoomOutputs } from '#shared/api/rooms.ts'
import type { Engine } from '../../engine/engine.ts'

export function openRooms(_engine: Engine): Pick<Handlers, keyof RoomOutputs> {
  return {}
}
