// The API's methods for model rules.
export const modelInputs = {}

export type ModelOutputs = Record<never, never>
