import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

interface HomeCardProps {
  icon: LucideIcon
  title: string
  action: ReactNode
  children: ReactNode
}

export function HomeCard({ icon: Icon, title, action, children }: HomeCardProps): ReactNode {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-3 rounded-xl border border-edge bg-card p-5">
      <h2 className="flex items-center gap-2 text-title font-semibold">
        <Icon aria-hidden className="size-4.5 text-muted" />
        {title}
      </h2>
      {children}
      <div className="mt-auto flex flex-wrap items-center gap-3 pt-2">{action}</div>
    </section>
  )
}
