// How the work has gone over time.

export const COUNTS = ['completed', 'firstPass', 'refusals', 'repairs', 'restarts'] as const
export type Count = (typeof COUNTS)[number]

export type Unit = 'day' | 'week' | 'month'

export interface Measures extends Record<Count, number> {
  waitedMs: number
  /** One for each of the `spenders`. */
  tokens: number[]
}

/** A day, a week or a month of the person's own calendar. `to` is the next one's `from`. */
export interface Bucket extends Measures {
  from: number
  to: number
}

export interface Spender {
  member: string
  model: string
}

export interface Adoption {
  id: string
  at: number
  title: string
}

export interface Insights {
  unit: Unit
  buckets: Bucket[]
  total: Measures
  /** Most tokens first. */
  spenders: Spender[]
  /** Oldest first. */
  adoptions: Adoption[]
}

export const isWithin = (at: number, { from, to }: Pick<Bucket, 'from' | 'to'>): boolean => at >= from && at < to
