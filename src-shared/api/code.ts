// The API's methods for the code index.
export const codeInputs = {}

export type CodeOutputs = Record<never, never>
