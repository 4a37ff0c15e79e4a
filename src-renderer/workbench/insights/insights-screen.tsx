import type { ReactNode } from 'react'

export default function InsightsScreen(_props: { path: string[] }): ReactNode {
  return null
}
