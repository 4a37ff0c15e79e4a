// The tabs of a side panel.
import { Tabs } from 'radix-ui'
import type { ReactNode } from 'react'

export interface PanelTab {
  name: string
  label: ReactNode
  content: ReactNode
  /** It fills the panel and scrolls by itself. Any other is given padding and a scroll bar. */
  fills?: boolean
}

interface PanelTabsProps {
  label: string
  tabs: PanelTab[]
  value: string
  onChange: (name: string) => void
  /** Between the tabs and their content. */
  children?: ReactNode
}

const FILLS = 'min-h-0 flex-1 outline-none'
const SCROLLS = 'relative min-h-0 grow space-y-5 overflow-y-auto p-4 -outline-offset-2'

export function PanelTabs({ label, tabs, value, onChange, children }: PanelTabsProps): ReactNode {
  return (
    <Tabs.Root value={value} onValueChange={onChange} className="flex min-h-0 grow flex-col">
      <Tabs.List aria-label={label} className="flex gap-x-[clamp(0.4rem,3%,1.25rem)] border-b px-4">
        {tabs.map((tab) => (
          <Tabs.Trigger key={tab.name} value={tab.name} className="tab flex items-center gap-1 py-1.5">
            {tab.label}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      {children}
      {tabs.map(({ name, content, fills }) => (
        <Tabs.Content key={name} value={name} tabIndex={fills ? -1 : 0} className={fills ? FILLS : SCROLLS}>
          {content}
        </Tabs.Content>
      ))}
    </Tabs.Root>
  )
}
