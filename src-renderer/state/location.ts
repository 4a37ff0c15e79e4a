// Where in the app a person is, and how that reads in the address bar.

export const TASK_TABS = ['conversation', 'contract', 'changes', 'checks'] as const
export type TaskTab = (typeof TASK_TABS)[number]

export type Panel =
  | { kind: 'task'; task: string; tab?: TaskTab }
  | { kind: 'rounds'; task: string }
  | { kind: 'member'; member: string }
  | { kind: 'phase'; phase: string }
  | { kind: 'delivery' }

export const RUN_TABS = ['graph', 'timeline', 'changes', 'artifacts', 'room'] as const
export type RunTab = (typeof RUN_TABS)[number]

/** What fills the run's screen, beside any panel. `task` narrows it to one task, or names an artifact. */
export interface RunView {
  tab: RunTab
  task?: string
}

export const SETTINGS_SECTIONS = [
  'dsh',
  'models',
  'captain',
  'work',
  'quality',
  'budgets',
  'storage',
  'appearance',
] as const
export type SettingsSection = (typeof SETTINGS_SECTIONS)[number]

const PLAIN_SCREENS = ['demo', 'new'] as const

const WORKBENCH_SCREENS = ['board', 'cycles', 'team', 'rooms', 'library', 'insights'] as const
export type WorkbenchScreenName = (typeof WORKBENCH_SCREENS)[number]

export type AppLocation =
  /** What `path` means is up to the screen. */
  | { screen: WorkbenchScreenName; path?: string[] }
  | { screen: 'home' | (typeof PLAIN_SCREENS)[number] }
  | { screen: 'inbox'; gate?: string }
  /** `position` is that of a message to show. */
  | { screen: 'sessions'; session?: string; position?: number }
  /** `team` is the key of a mirrored run. */
  | { screen: 'teams'; team?: string; task?: string }
  | { screen: 'settings'; section?: SettingsSection }
  /** With `run`, the draft is an edit of that run's plan. */
  | { screen: 'editor'; draft: string; run?: string }
  | { screen: 'run'; run: string; panel?: Panel; view?: RunView }

export function parseLocation(hash: string): AppLocation {
  const [path = '', query] = hash.split('?')
  const [location, params] = [parsePath(path), new URLSearchParams(query)]
  const tab = RUN_TABS.find((known) => known === params.get('tab'))
  return location.screen === 'run' && tab
    ? { ...location, view: { tab, task: params.get('task') ?? undefined } }
    : location
}

function parsePath(hash: string): AppLocation {
  const [, first, ...path] = hash.split('/').map(decode)
  const [run, panel, task, tab] = path
  const workbench = WORKBENCH_SCREENS.find((screen) => screen === first)
  if (workbench) return { screen: workbench, path }
  if (first === 'inbox') return { screen: 'inbox', gate: run || undefined }
  if (first === 'sessions')
    return {
      screen: 'sessions',
      session: run || undefined,
      position: /^\d+$/.test(panel ?? '') ? Number(panel) : undefined,
    }
  if (first === 'teams') return { screen: 'teams', team: run || undefined, task: panel || undefined }
  if (first === 'settings') return { screen: 'settings', section: SETTINGS_SECTIONS.find((known) => known === run) }
  if (first === 'drafts' && run) return { screen: 'editor', draft: run }
  if (first !== 'runs' || !run) return { screen: PLAIN_SCREENS.find((screen) => screen === first) ?? 'home' }
  if (panel === 'drafts' && task) return { screen: 'editor', draft: task, run }
  if (panel === 'delivery') return { screen: 'run', run, panel: { kind: 'delivery' } }
  if (panel === 'members' && task) return { screen: 'run', run, panel: { kind: 'member', member: task } }
  if (panel === 'phases' && task) return { screen: 'run', run, panel: { kind: 'phase', phase: task } }
  if (panel === 'rounds' && task) return { screen: 'run', run, panel: { kind: 'rounds', task } }
  if (panel !== 'tasks' || !task) return { screen: 'run', run }
  return { screen: 'run', run, panel: { kind: 'task', task, tab: TASK_TABS.find((known) => known === tab) } }
}

export function hrefOf(location: AppLocation): string {
  return `#/${segmentsOf(location).map(encodeURIComponent).join('/')}${queryOf(location)}`
}

function queryOf(location: AppLocation): string {
  const { tab = 'graph', task } = ('view' in location && location.view) || {}
  return tab === 'graph' ? '' : `?${new URLSearchParams(task === undefined ? { tab } : { tab, task })}`
}

function segmentsOf(location: AppLocation): string[] {
  if ('path' in location) return [location.screen, ...(location.path ?? [])]
  if (location.screen === 'inbox' && location.gate) return ['inbox', location.gate]
  if (location.screen === 'sessions' && location.session)
    return ['sessions', location.session, ...(location.position === undefined ? [] : [String(location.position)])]
  if (location.screen === 'teams' && location.team)
    return ['teams', location.team, ...(location.task ? [location.task] : [])]
  if (location.screen === 'settings' && location.section) return ['settings', location.section]
  if (location.screen === 'editor') return [...(location.run ? ['runs', location.run] : []), 'drafts', location.draft]
  if (location.screen !== 'run') return location.screen === 'home' ? [] : [location.screen]
  const { run, panel } = location
  if (!panel) return ['runs', run]
  if (panel.kind === 'delivery') return ['runs', run, 'delivery']
  if (panel.kind === 'member') return ['runs', run, 'members', panel.member]
  if (panel.kind === 'phase') return ['runs', run, 'phases', panel.phase]
  if (panel.kind === 'rounds') return ['runs', run, 'rounds', panel.task]
  return ['runs', run, 'tasks', panel.task, ...(panel.tab ? [panel.tab] : [])]
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment)
  } catch {
    return segment
  }
}
