export const insightInputs = {}

export type InsightOutputs = Record<never, never>
