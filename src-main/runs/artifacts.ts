// Results too long to pass on whole. They are files, so that a later member can read one with its own tools.
import fs from 'node:fs'
import path from 'node:path'
import type { HandIn } from '#shared/run/run.ts'
import type { Submission } from '#shared/run/submission.ts'
import { cut } from '#shared/text.ts'

const LONGEST_RESULT = 8000
const PREVIEW_LENGTH = 2000

export function spill(folder: string, name: string, submission: Submission): Pick<HandIn, 'submission' | 'artifact'> {
  const { summary } = submission
  if (summary.length <= LONGEST_RESULT) return { submission }
  const file = path.join(folder, `${name}.md`)
  fs.mkdirSync(folder, { recursive: true })
  fs.writeFileSync(file, summary, { flush: true })
  return {
    submission: { ...submission, summary: cut(summary, PREVIEW_LENGTH) },
    artifact: { file, length: summary.length },
  }
}
