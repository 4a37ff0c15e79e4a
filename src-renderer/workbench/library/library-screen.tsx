import type { ReactNode } from 'react'

export default function LibraryScreen(_props: { path: string[] }): ReactNode {
  return null
}
