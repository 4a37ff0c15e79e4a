import { useMemo } from 'react'
import type { SetupProposal } from '#shared/setup.ts'
import { call } from '../engine/connection.ts'
import type { Copy } from '../state/replica.ts'
import { type Query, useReplica } from '../state/use-replica.ts'

/** Read again whenever a set-up is approved, here or in another window. */
export function useProposal(workspace: string): Copy<SetupProposal> {
  const query = useMemo(
    (): Query<SetupProposal> => ({
      read: () => call('getSetup', { workspace }),
      apply: (held, change) => (change.type === 'workspaces' ? 'stale' : held),
    }),
    [workspace],
  )
  return useReplica(query)
}
