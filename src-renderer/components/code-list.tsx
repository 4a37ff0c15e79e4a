import type { ReactNode } from 'react'

/** Commands or paths, each in full: a person may be about to approve them. */
export function CodeList({ items }: { items: readonly string[] }): ReactNode {
  return (
    <ul className="flex flex-wrap gap-1">
      {[...new Set(items)].map((item) => (
        <li key={item} className="min-w-0 rounded-sm border bg-card px-1.5 py-px">
          <code className="block whitespace-pre-wrap">{item}</code>
        </li>
      ))}
    </ul>
  )
}
