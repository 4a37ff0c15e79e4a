export const roomInputs = {}

export type RoomOutputs = Record<never, never>
