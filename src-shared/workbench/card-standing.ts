// Where a card stands. For one that a member has, this is read off its run each time, and never stored.
import type { GateSubject } from '../run/gate.ts'
import type { RunSummary } from '../run/progress.ts'
import type { Stored } from './records.ts'

export type Card = Stored<'card'>
type Stage = 'idle' | 'queued' | 'working' | 'review' | 'delivery' | 'answer' | 'blocked' | 'failed'
export const COLUMNS = ['waiting', 'doing', 'needs', 'done'] as const
export type Column = (typeof COLUMNS)[number]

export interface Standing {
  stage: Stage
  column: Column
}

export type RunStanding = Pick<RunSummary, 'state' | 'gates'>

const STAGE_AT_GATE: Record<GateSubject['kind'], Stage> = {
  acceptance: 'review',
  review: 'review',
  delivery: 'delivery',
  plan: 'answer',
  proposal: 'answer',
  question: 'answer',
  tool: 'answer',
  scope: 'answer',
  budget: 'answer',
  blocked: 'blocked',
  stopped: 'blocked',
  taken: 'blocked',
  unstaffed: 'blocked',
  stall: 'blocked',
  swing: 'blocked',
  silence: 'blocked',
  failed: 'failed',
  refusals: 'failed',
  prepare: 'failed',
  'final-check': 'failed',
  error: 'failed',
}

const OWN_STAGE = { waiting: 'queued', doing: 'working', done: 'idle' } as const

export function standingOf(card: Pick<Card, 'doer' | 'progress'>, run?: RunStanding): Standing {
  if (card.doer === 'person') return { stage: OWN_STAGE[card.progress], column: card.progress }
  if (!run || run.state === 'discarded') return { stage: 'queued', column: 'waiting' }
  if (run.state === 'delivered') return { stage: 'idle', column: 'done' }
  const [gate] = run.gates
  if (gate) return { stage: STAGE_AT_GATE[gate.subject.kind], column: 'needs' }
  return { stage: run.state === 'paused' ? 'idle' : 'working', column: 'doing' }
}

/** It counts against its doer's limit from its start until it is delivered, so sending it back can never break that. */
export function isInHand({ column }: Standing): boolean {
  return column === 'doing' || column === 'needs'
}

export function isOverdue({ due }: { due?: string }, today: string): boolean {
  return due !== undefined && due < today
}

export function needsPerson(card: Card, { column }: Standing, today: string): boolean {
  if (column === 'done') return false
  return column === 'needs' || card.doer === 'person' || card.priority === 'urgent' || isOverdue(card, today)
}

/** A member is working to these, or has, so they stay as they are until the card is reopened. */
export const AGREED_TERMS = [
  'title',
  'description',
  'acceptance',
  'inScope',
  'verify',
  'artifacts',
  'workspace',
  'doer',
  'dependsOn',
] as const
