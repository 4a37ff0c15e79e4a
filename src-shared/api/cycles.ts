// The API's methods for what the rules of a cycle decide. Its plan and its retrospective are edited as any record is.
import * as z from 'zod'
import { type MemberTurns, PHASES, proposalSchema } from '../workbench/cycles.ts'
import type { Stored } from '../workbench/records.ts'
import { id, none, words } from './fields.ts'

export const cycleInputs = {
  /** Gives the open cycle of that run or card, if it has one. */
  startCycle: z.object({ run: id.optional(), card: id.optional() }),
  /** From Check, Act passes the check and Do fails it. `guidance` is given with the move. */
  moveCycle: z.object({ cycle: id, revision: z.int(), to: z.enum(PHASES), guidance: words.optional() }),
  /** For every later briefing, and for the members who are at work. */
  giveGuidance: z.object({ cycle: id, text: words }),
  withdrawGuidance: z.object({ cycle: id, text: words }),
  /** It becomes a suggestion, which only a person adopts. */
  proposeFromCycle: proposalSchema.extend({ cycle: id, text: words }),
  /** Only those that a cycle follows, since the board may hold thousands. */
  listCardsOfCycles: none,
  listMemberTurns: none,
  /** Gives the cycle in which it is reflecting already, if there is one. */
  askToReflect: z.object({ member: id }),
}

export interface CycleOutputs {
  startCycle: Stored<'cycle'>
  moveCycle: Stored<'cycle'>
  giveGuidance: void
  withdrawGuidance: void
  proposeFromCycle: void
  listCardsOfCycles: Stored<'card'>[]
  listMemberTurns: MemberTurns[]
  askToReflect: Stored<'cycle'>
}
