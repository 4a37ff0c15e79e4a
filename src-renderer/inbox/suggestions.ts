// The suggestions that wait for a person: one copy for the list, the count and the notifications.
import { create } from 'zustand'
import type { Stored } from '#shared/workbench/records.ts'
import { call, onChange } from '../engine/connection.ts'
import { type Copy, createReplica } from '../state/replica.ts'

type Suggestions = Stored<'suggestion'>[]

export const useSuggestions = create<Copy<Suggestions>>((set) => {
  const replica = createReplica<Suggestions>({
    read: () => call('listSuggestions', {}),
    apply: (waiting, change) => (change.type === 'record' && change.kind === 'suggestion' ? 'stale' : waiting),
    publish: (copy) => set(copy, true),
  })
  onChange(replica.hear)
  return {}
})
