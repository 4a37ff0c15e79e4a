// The parts of a screen that fills the window.
import { clsx } from 'clsx'
import type { ReactNode } from 'react'

interface ScreenHeaderProps {
  title: string
  /** Tabs, or a line on what the screen is for. */
  children?: ReactNode
  actions?: ReactNode
}

export function ScreenHeader({ title, children, actions }: ScreenHeaderProps): ReactNode {
  return (
    <header className="@container flex h-12 shrink-0 items-center gap-6 border-b px-4">
      <h1 className={clsx('shrink-0 text-title font-semibold', children && '@max-md:sr-only')}>{title}</h1>
      <div className="flex min-w-0 grow items-center self-stretch">{children}</div>
      {actions && <div className="flex shrink-0 items-center gap-1">{actions}</div>}
    </header>
  )
}

/** The list beside the one of its items that is open. In a narrow window it is above it. */
export function SideList({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <nav
      aria-label={label}
      className="shrink-0 space-y-0.5 overflow-y-auto p-2 max-md:max-h-36 max-md:border-b md:w-56 md:border-r"
    >
      {children}
    </nav>
  )
}

export function SideLink(props: { href: string; isOpen: boolean; children: ReactNode }): ReactNode {
  return (
    <a
      href={props.href}
      aria-current={props.isOpen ? 'page' : undefined}
      className="block rounded-md px-2 py-1.5 hover:bg-shade aria-[current]:bg-hover"
    >
      {props.children}
    </a>
  )
}
