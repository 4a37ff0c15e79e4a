// The runs that are on screen, each held in full for as long as some component shows it.
import { useEffect } from 'react'
import { create } from 'zustand'
import { useShallow } from 'zustand/react/shallow'
import type { LiveRun } from '#shared/api/api.ts'
import type { Refusal } from '#shared/problem.ts'
import type { Activity, Run } from '#shared/run/run.ts'
import { call, onChange } from '../engine/connection.ts'
import { applyToRun } from './apply-change.ts'
import type { AppLocation } from './location.ts'
import { useLocation } from './navigation.ts'
import { useIsPast, usePast } from './past.tsx'
import { type Copy, createReplica, type Replica } from './replica.ts'
import { throttle } from './throttle.ts'

const useCopies = create<ReadonlyMap<string, Copy<LiveRun>>>(() => new Map())
const holds = new Map<string, { replica: Replica; holders: number }>()

export function followLiveRuns(): void {
  // The run in the address is read at once, and not only when its screen has been drawn.
  let release: (() => void) | undefined
  const holdOpenRun = (location: AppLocation): void => {
    const next = location.screen === 'run' ? hold(location.run) : undefined
    release?.()
    release = next
  }
  useLocation.subscribe(holdOpenRun)
  onChange((change) => {
    holds.forEach(({ replica }) => replica.hear(change))
    if (change.type === 'reset') holdOpenRun(useLocation.getState())
  })
}

function startReplica(id: string): Replica {
  const replica: Replica = createReplica<LiveRun>({
    read: () => call('getRun', { run: id }),
    apply: applyToRun,
    publish: throttle((copy) => {
      if (holds.get(id)?.replica === replica) useCopies.setState((copies) => new Map(copies).set(id, copy), true)
    }),
  })
  replica.hear({ type: 'reset' })
  return replica
}

function hold(id: string): () => void {
  const held = holds.get(id) ?? { replica: startReplica(id), holders: 0 }
  holds.set(id, held)
  held.holders += 1
  return () => {
    held.holders -= 1
    if (held.holders > 0) return
    held.replica.stop()
    holds.delete(id)
    useCopies.setState((copies) => new Map([...copies].filter(([other]) => other !== id)), true)
  }
}

export function useRun(id: string): { run?: Run; refusal?: Refusal } {
  useEffect(() => hold(id), [id])
  return { run: useRunPart(id, (run) => run), refusal: useCopies((copies) => copies.get(id)?.refusal) }
}

/** Redraws only when the selected part changes. Some ancestor must hold the run with `useRun`. */
export function useRunPart<Part>(id: string, select: (run: Run) => Part): Part | undefined {
  const isPast = useIsPast()
  const past = usePast(({ run }) => run && select(run))
  return useCopies((copies) => {
    const run = copies.get(id)?.value?.run
    return isPast ? past : run && select(run)
  })
}

/** The ids of the tasks in which something is happening this moment. */
export function useBusyTasks(run: string): string[] {
  return useCopies(useShallow((copies) => Object.keys(copies.get(run)?.value?.activities ?? {}).toSorted()))
}

export function useActivity(run: string, task: string): Activity | undefined {
  const isPast = useIsPast()
  return useCopies((copies) => {
    const activities = isPast ? undefined : copies.get(run)?.value?.activities
    // A task may well be called `constructor`.
    return activities && Object.hasOwn(activities, task) ? activities[task] : undefined
  })
}
