import type { Query } from '../state/use-replica.ts'

/** Reads again whenever that mirrored run changes. */
export function teamQuery<Value>(team: string, read: () => Promise<Value>): Query<Value> {
  return { read, apply: (held, change) => (change.type === 'mirrors' && change.teams.includes(team) ? 'stale' : held) }
}
