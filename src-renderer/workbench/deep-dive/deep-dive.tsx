import type { ReactNode } from 'react'

export function DeepDiveButton(): ReactNode {
  return null
}
