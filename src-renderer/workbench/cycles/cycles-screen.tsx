import type { ReactNode } from 'react'

export default function CyclesScreen(_props: { path: string[] }): ReactNode {
  return null
}
