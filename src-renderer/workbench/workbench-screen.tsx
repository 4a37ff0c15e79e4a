// The workbench's screens. Each loads when it is first opened.
import { lazy, type ReactNode, Suspense } from 'react'

const SCREENS = {
  board: lazy(() => import('./board/board-screen.tsx')),
  cycles: lazy(() => import('./cycles/cycles-screen.tsx')),
  team: lazy(() => import('./team/team-screen.tsx')),
  rooms: lazy(() => import('./rooms/rooms-screen.tsx')),
  library: lazy(() => import('./library/library-screen.tsx')),
  insights: lazy(() => import('./insights/insights-screen.tsx')),
}

export function WorkbenchScreen({ screen, path = [] }: { screen: keyof typeof SCREENS; path?: string[] }): ReactNode {
  const Screen = SCREENS[screen]
  return (
    <Suspense>
      <Screen path={path} />
    </Suspense>
  )
}
