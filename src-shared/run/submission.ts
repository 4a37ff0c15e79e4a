// What a member says when it hands in.
import * as z from 'zod'

const words = z.string().trim().min(1).max(50_000)

const findingSchema = z.object({
  id: z.coerce
    .string()
    .max(100)
    .optional()
    .describe('Only for a finding of an earlier round that still holds: its id.'),
  severity: z.enum(['low', 'medium', 'high', 'blocker']),
  problem: words,
  requiredFix: words,
  file: z.string().max(4096).optional(),
  line: z.int().optional(),
})

export const submissionSchema = z.object({
  summary: z
    .string()
    .trim()
    .min(1)
    .max(2_000_000)
    .describe('What you did, and what the tasks after yours need to know.'),
  outcome: z.enum(['done', 'blocked', 'failed']).optional().describe('Default done. Otherwise a person is asked.'),
  verdict: z.enum(['pass', 'needs_revision', 'reject']).optional(),
  findings: z.array(findingSchema).max(200).optional(),
})

export type Submission = z.output<typeof submissionSchema>
export type Finding = z.output<typeof findingSchema>
