// The API's methods for how the work has gone over time.
import * as z from 'zod'
import type { Insights } from '../workbench/insights.ts'
import { path } from './fields.ts'

/** `days` counts today. Without it: since the first run. */
const choice = z.object({ days: z.int().min(1).max(3660).optional(), workspace: path.optional() })

export const insightInputs = { getInsights: choice, getInsightsCsv: choice }

export interface InsightOutputs {
  getInsights: Insights
  getInsightsCsv: string
}
