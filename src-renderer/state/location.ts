// Where in the app a person is, and how that reads in the address bar.

export const TASK_TABS = ['conversation', 'contract', 'checks'] as const
export type TaskTab = (typeof TASK_TABS)[number]

export type Panel = { kind: 'task'; task: string; tab?: TaskTab } | { kind: 'delivery' }

const PLAIN_SCREENS = ['demo', 'inbox', 'new', 'settings'] as const

export type AppLocation =
  | { screen: 'home' | (typeof PLAIN_SCREENS)[number] }
  | { screen: 'run'; run: string; panel?: Panel }

export function parseLocation(hash: string): AppLocation {
  const [, first, run, panel, task, tab] = hash.split('/').map(decode)
  if (first !== 'runs' || !run) return { screen: PLAIN_SCREENS.find((screen) => screen === first) ?? 'home' }
  if (panel === 'delivery') return { screen: 'run', run, panel: { kind: 'delivery' } }
  if (panel !== 'tasks' || !task) return { screen: 'run', run }
  return { screen: 'run', run, panel: { kind: 'task', task, tab: TASK_TABS.find((known) => known === tab) } }
}

export function hrefOf(location: AppLocation): string {
  return `#/${segmentsOf(location).map(encodeURIComponent).join('/')}`
}

function segmentsOf(location: AppLocation): string[] {
  if (location.screen !== 'run') return location.screen === 'home' ? [] : [location.screen]
  const { run, panel } = location
  if (!panel) return ['runs', run]
  if (panel.kind === 'delivery') return ['runs', run, 'delivery']
  return ['runs', run, 'tasks', panel.task, ...(panel.tab ? [panel.tab] : [])]
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment)
  } catch {
    return segment
  }
}
