import { useEffect } from 'react'
import { call } from '../engine/connection.ts'
import { useDshConnected } from '../state/snapshot.ts'

function detect(): void {
  // Nobody asked for this look, so its failure is not worth a message. What it finds arrives as a change.
  call('detectDsh', {}).catch(() => undefined)
}

/** Someone who comes back from a terminal may have just installed or started DSH. */
export function useDshDetection(): void {
  const connected = useDshConnected('user')
  useEffect(() => {
    if (connected) return undefined
    window.addEventListener('focus', detect)
    return () => window.removeEventListener('focus', detect)
  }, [connected])
}
