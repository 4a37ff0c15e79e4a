export const teamInputs = {}

export type TeamOutputs = Record<never, never>
