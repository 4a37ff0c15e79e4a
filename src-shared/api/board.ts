export const boardInputs = {}

export type BoardOutputs = Record<never, never>
