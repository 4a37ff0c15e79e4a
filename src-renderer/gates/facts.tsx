import type { ReactNode } from 'react'

/** Labelled rows. Each child is a `Fact`. */
export function Facts({ children }: { children: ReactNode }): ReactNode {
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-3 gap-y-1 text-small empty:hidden">
      {children}
    </dl>
  )
}

export function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt className="text-muted">{label}</dt>
      <dd>{children}</dd>
    </>
  )
}
