import type { ReactNode } from 'react'

export default function BoardScreen(_props: { path: string[] }): ReactNode {
  return null
}
