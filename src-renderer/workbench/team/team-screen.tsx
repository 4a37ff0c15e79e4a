import type { ReactNode } from 'react'

export default function TeamScreen(_props: { path: string[] }): ReactNode {
  return null
}
