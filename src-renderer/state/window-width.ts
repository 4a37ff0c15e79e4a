import { useSyncExternalStore } from 'react'

const LAYOUTS = {
  /** Below this, a screen shows one thing at a time. */
  twoColumns: matchMedia('(width >= 48rem)'),
  /** The sidebar, a readable graph and a panel. */
  threeColumns: matchMedia('(width >= 75rem)'),
}

function onResize(notify: () => void): () => void {
  window.addEventListener('resize', notify)
  return () => window.removeEventListener('resize', notify)
}

export function useFits(layout: keyof typeof LAYOUTS): boolean {
  return useSyncExternalStore(onResize, () => LAYOUTS[layout].matches)
}
