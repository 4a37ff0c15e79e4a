// The hash is the one record of where a person is, so reload, Back and links all work.
import { create } from 'zustand'
import { type AppLocation, hrefOf, type Panel, parseLocation } from './location.ts'

export const useLocation = create<AppLocation>(() => ({ screen: 'home' }))

function readHash(): void {
  useLocation.setState(parseLocation(location.hash), true)
}

export function followLocation(): void {
  readHash()
  window.addEventListener('hashchange', readHash)
}

/** A run stays on its tab unless `to` names another. */
export function navigate(to: AppLocation, { replace = false } = {}): void {
  const from = useLocation.getState()
  const isSameRun = from.screen === 'run' && to.screen === 'run' && from.run === to.run
  const href = hrefOf(isSameRun ? { view: from.view, ...to } : to)
  if (replace || href === location.hash) history.replaceState(null, '', href)
  else history.pushState(null, '', href)
  readHash()
}

export function panelOf(location: AppLocation): Panel | undefined {
  return location.screen === 'run' ? location.panel : undefined
}

/** Stays on the tab that the person chose, so that tasks can be compared. */
export function openTask(run: string, task: string): void {
  const open = panelOf(useLocation.getState())
  navigate({ screen: 'run', run, panel: { kind: 'task', task, tab: open?.kind === 'task' ? open.tab : undefined } })
}
