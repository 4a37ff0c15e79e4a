// What every screen may need: settings, DSH, workspaces and a summary of each run.
import { create } from 'zustand'
import type { Snapshot } from '#shared/api/api.ts'
import type { DshName } from '#shared/dsh.ts'
import { required } from '#shared/run/lookup.ts'
import { call, onChange } from '../engine/connection.ts'
import { applyToSnapshot } from './apply-change.ts'
import { useIsPast } from './past.tsx'
import { type Copy, createReplica } from './replica.ts'
import { throttle } from './throttle.ts'

export const useSnapshotCopy = create<Copy<Snapshot>>(() => ({}))

export function followSnapshot(): void {
  const replica = createReplica<Snapshot>({
    read: () => call('snapshot', {}),
    apply: applyToSnapshot,
    publish: throttle((copy) => useSnapshotCopy.setState(copy, true)),
  })
  onChange(replica.hear)
}

/** For anything inside the shell, which is drawn only once the first snapshot is here. */
export function useSnapshot<Part>(select: (snapshot: Snapshot) => Part): Part {
  return useSnapshotCopy(({ value }) => select(required(value, 'a snapshot')))
}

export function isDshConnected({ dsh, demo }: Snapshot, name: DshName): boolean {
  return name === 'demo' ? demo.step === 'running' : dsh.state === 'connected'
}

export function useDshConnected(name: DshName): boolean {
  // What is replayed is known, whether or not DSH is here now.
  const isPast = useIsPast()
  return useSnapshot((snapshot) => isPast || isDshConnected(snapshot, name))
}
