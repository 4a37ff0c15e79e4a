// How a repository is readied and checked. A person approves it once, and its plans inherit it.
import * as z from 'zod'

const lines = z.array(z.string().trim().min(1).max(4096)).max(100).default([])

export const setupSchema = z.object({
  /** For a plan that names none. */
  prepare: lines,
  /** For a task that changes files and names none. */
  checks: lines,
  /** Commands that must run with no other beside them. */
  exclusive: lines,
  /** Ignored files and folders of the checkout that every lane gets a copy of. They never land. */
  copy: lines,
})

export type Setup = z.output<typeof setupSchema>

export const NO_SETUP: Setup = { prepare: [], checks: [], exclusive: [], copy: [] }

export interface SetupProposal {
  /** Absent until a person has approved one. */
  approved?: Setup
  suggested: Setup
  /** What the suggestion was read from. */
  manifests: string[]
  /** Ignored files and folders that could be copied. Installed dependencies and build output are left out. */
  ignored: string[]
}
