import { Tabs } from 'radix-ui'
import type { ComponentType, ReactNode } from 'react'
import { plannedTasks } from '#shared/run/captain.ts'
import type { Run } from '#shared/run/run.ts'
import { AskButton } from '../captain/ask-dialog.tsx'
import { FirstPlan } from '../captain/first-plan.tsx'
import { onDemand } from '../components/on-demand.tsx'
import { Room } from '../room/room.tsx'
import { useUnread } from '../room/unread.ts'
import type { Panel, RunTab, RunView } from '../state/location.ts'
import { navigate, useLocation } from '../state/navigation.ts'
import { useText } from '../text/use-text.ts'
import { RunGraph } from './graph/run-graph.tsx'
import { MemberStrip } from './member-strip.tsx'
import { tabsOf } from './tabs.ts'

interface TabProps extends Pick<RunView, 'task'> {
  run: Run
  panel?: Panel
}

const CONTENTS: Record<RunTab, ComponentType<TabProps>> = {
  graph: GraphTab,
  timeline: onDemand(() => import('../timeline/timeline.tsx')),
  changes: onDemand(() => import('../changes/run-changes.tsx')),
  artifacts: onDemand(() => import('../artifacts/artifacts-tab.tsx')),
  room: Room,
}

function GraphTab({ run, panel }: TabProps): ReactNode {
  return (
    <>
      {plannedTasks(run).length > 0 ? <RunGraph run={run} panel={panel} /> : <FirstPlan run={run} />}
      <MemberStrip run={run} />
    </>
  )
}

/** `children` go under the tab bar, and show on every tab. */
export function RunTabs({ run, panel, children }: Omit<TabProps, 'task'> & { children: ReactNode }): ReactNode {
  const { t } = useText()
  const view = useLocation((location) => (location.screen === 'run' ? location.view : undefined))
  const tab = view?.tab ?? 'graph'
  const unread = useUnread(run).length
  const Content = CONTENTS[tab]
  const show = (next: string): void => {
    navigate({ screen: 'run', run: run.id, panel, view: { tab: next as RunTab } })
  }
  return (
    <Tabs.Root value={tab} onValueChange={show} className="flex min-h-0 grow flex-col">
      <div className="flex shrink-0 gap-4 border-b px-4">
        <Tabs.List aria-label={t('changes.tabs.label')} className="flex shrink-0 gap-5 pt-1 @max-lg:gap-3">
          {[...new Set([...tabsOf(run), tab])].map((name) => (
            <Tabs.Trigger key={name} value={name} className="tab py-1.5">
              {t(`changes.tabs.${name}`)}
              {name === 'room' && unread > 0 && (
                <span className="ml-1.5 inline-block rounded-full bg-active-soft px-1.5 text-small text-active">
                  {t('ui.room.unread', { count: unread })}
                </span>
              )}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <AskButton run={run} />
      </div>
      {children}
      <Tabs.Content value={tab} data-pane tabIndex={-1} className="flex min-h-0 flex-1 flex-col">
        <Content run={run} panel={panel} task={view?.task} />
      </Tabs.Content>
    </Tabs.Root>
  )
}
