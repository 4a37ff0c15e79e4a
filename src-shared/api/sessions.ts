// The API's methods for listing and searching the sessions of the user's DSH.
import * as z from 'zod'
import { LONGEST_QUERY, SEARCH_SCOPES, type SearchResult, type SessionList } from '../sessions.ts'

export const sessionInputs = {
  /** Answers from the index as it is, and a `sessions` change says when there is more. */
  listSessions: z.object({ count: z.int().min(1) }),
  /** The same, unless it `waits` for the index to catch up first. */
  searchSessions: z.object({
    text: z.string().trim().min(1).max(LONGEST_QUERY),
    scope: z.enum(SEARCH_SCOPES).optional(),
    folder: z.string().min(1).optional(),
    since: z.number().optional(),
    waits: z.boolean().optional(),
  }),
}

export interface SessionOutputs {
  listSessions: SessionList
  searchSessions: SearchResult
}

export type SessionChange = { type: 'sessions' }
