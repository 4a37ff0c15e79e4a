import type { LimitFunction } from 'p-limit'
import { useEffect, useState } from 'react'
import { Refusal } from '#shared/problem.ts'
import type { Copy } from '../state/replica.ts'

/**
 * Makes a hook that loads something once for each subject, and shows the last result until the next is here.
 * What is scrolled past before its turn comes is never loaded.
 */
export function createLoader<Subject extends object, Detail, Value>(
  inTurn: LimitFunction,
  load: (subject: Subject, detail: Detail) => Promise<Value>,
): (subject: Subject, detail: Detail) => Copy<Value> {
  const loaded = new WeakMap<Subject, Copy<Value>>()
  return function useLoaded(subject, detail) {
    const [last, setLast] = useState<Copy<Value>>(loaded.get(subject) ?? {})
    useEffect(() => {
      if (loaded.has(subject)) return undefined
      let isWanted = true
      void inTurn(async () => {
        if (!isWanted) return
        const copy = await load(subject, detail).then(
          (value): Copy<Value> => ({ value }),
          (error: unknown): Copy<Value> => ({ refusal: Refusal.from(error) }),
        )
        if (!copy.refusal) loaded.set(subject, copy)
        if (isWanted) setLast(copy)
      })
      return () => void (isWanted = false)
    }, [subject, detail])
    return loaded.get(subject) ?? last
  }
}
