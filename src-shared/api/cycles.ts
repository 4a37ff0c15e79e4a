export const cycleInputs = {}

export type CycleOutputs = Record<never, never>
