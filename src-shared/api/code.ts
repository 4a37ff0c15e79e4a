// The API's methods for the code index. Both read the workspace's last commit.
import * as z from 'zod'
import { type CodeSearch, codeQuery, type ProjectOverview } from '../code.ts'
import { path } from './fields.ts'

export const codeInputs = {
  /** Indexes what is new first. */
  searchCode: z.object({ workspace: path, query: codeQuery }),
  getOverview: z.object({ workspace: path }),
}

export interface CodeOutputs {
  searchCode: CodeSearch
  getOverview: ProjectOverview
}
