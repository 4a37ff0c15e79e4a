// Keeps a copy of something that the engine owns: read it once, then apply each pushed change.
import type { Change } from '#shared/api/api.ts'
import { Refusal } from '#shared/problem.ts'

export interface Copy<Value> {
  value?: Value
  /** Why the last read failed. An older value is kept beside it. */
  refusal?: Refusal
}

export interface ReplicaSource<Value> {
  /** `held` is absent when everything must be read afresh. */
  read: (held?: Value) => Promise<Value>
  /** Returns the same value for a change that does not concern it, and `stale` when it must be read again. */
  apply: (value: Value, change: Change) => Value | 'stale'
  publish: (copy: Copy<Value>) => void
}

export interface Replica {
  hear: (change: Change) => void
  /** Nothing is published after this. */
  stop: () => void
}

/** Reads on the first `reset` that it hears, and on each one after. */
export function createReplica<Value extends object>({ read, apply, publish }: ReplicaSource<Value>): Replica {
  let value: Value | undefined
  /** Present while a read is in flight. These changes may be older or newer than its answer. */
  let backlog: Change[] | undefined

  async function refresh(held?: Value): Promise<void> {
    const heard: Change[] = []
    backlog = heard
    const copy: Copy<Value> = await read(held).then(
      (fresh) => ({ value: fresh }),
      (error: unknown) => ({ value, refusal: Refusal.from(error) }),
    )
    if (backlog !== heard) return
    backlog = undefined
    value = copy.value
    publish(copy)
    if (!copy.refusal) heard.forEach(hear)
  }

  function hear(change: Change): void {
    if (change.type === 'reset') return void refresh()
    if (backlog) return void backlog.push(change)
    if (!value) return
    const next = apply(value, change)
    if (next === 'stale') return void refresh(value)
    if (next === value) return
    value = next
    publish({ value })
  }

  return {
    hear,
    stop() {
      value = backlog = undefined
    },
  }
}
