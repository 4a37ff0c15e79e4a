export const deepDiveInputs = {}

export type DeepDiveOutputs = Record<never, never>
