// A click or a key that was meant for one card must not answer the card that takes its place.
import { useEffect, useLayoutEffect, useReducer, useState } from 'react'

/** The usual limit of a double click. */
const SETTLING_MS = 500

const cards = new Set<() => void>()

/** For whatever moves the cards without being one. */
export function unsettleCards(): void {
  for (const shift of cards) shift()
}

/** True for a moment after the card appears, after any other card goes, and after each `prolong`. */
export function useSettling(): { isSettling: boolean; prolong: () => void } {
  const [shifts, shift] = useReducer((count: number) => count + 1, 0)
  const [settled, setSettled] = useState<number>()
  useEffect(() => {
    const timer = setTimeout(() => setSettled(shifts), SETTLING_MS)
    return () => clearTimeout(timer)
  }, [shifts])
  useLayoutEffect(() => {
    cards.add(shift)
    return () => {
      cards.delete(shift)
      unsettleCards()
    }
  }, [])
  return { isSettling: settled !== shifts, prolong: shift }
}
