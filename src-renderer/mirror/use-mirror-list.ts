import type { MirrorList } from '#shared/mirror.ts'
import { call } from '../engine/connection.ts'
import type { Copy } from '../state/replica.ts'
import { type Query, useReplica } from '../state/use-replica.ts'
import { useChosenWorkspace } from '../state/workspace-filter.ts'

const QUERY: Query<MirrorList> = {
  read: () => call('listMirrors', {}),
  apply: (list, { type }) => (type === 'mirrors' ? 'stale' : list),
}

/** Narrowed to the chosen workspace. What belongs to the whole machine is in every one. */
export function useMirrorList(): Copy<MirrorList> {
  const { value, refusal } = useReplica(QUERY)
  const chosen = useChosenWorkspace()?.path
  if (!value || chosen === undefined) return { value, refusal }
  return { value: { ...value, runs: value.runs.filter(({ workspace = chosen }) => workspace === chosen) }, refusal }
}
