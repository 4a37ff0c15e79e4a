import type { ReactNode } from 'react'

export default function RoomsScreen(_props: { path: string[] }): ReactNode {
  return null
}
