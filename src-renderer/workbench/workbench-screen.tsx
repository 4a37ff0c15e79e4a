// The workbench's screens. Each loads when it is first opened.
import type { ReactNode } from 'react'
import { onDemand } from '../components/on-demand.tsx'

const SCREENS = {
  board: onDemand(() => import('./board/board-screen.tsx')),
  cycles: onDemand(() => import('./cycles/cycles-screen.tsx')),
  team: onDemand(() => import('./team/team-screen.tsx')),
  rooms: onDemand(() => import('./rooms/rooms-screen.tsx')),
  library: onDemand(() => import('./library/library-screen.tsx')),
  insights: onDemand(() => import('./insights/insights-screen.tsx')),
}

export function WorkbenchScreen({ screen, path = [] }: { screen: keyof typeof SCREENS; path?: string[] }): ReactNode {
  const Screen = SCREENS[screen]
  return <Screen path={path} />
}
