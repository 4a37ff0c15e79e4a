import type { Run } from '#shared/run/run.ts'
import { hasShelf } from '../artifacts/shelf.ts'
import { RUN_TABS, type RunTab } from '../state/location.ts'

export function tabsOf(run: Run): RunTab[] {
  return RUN_TABS.filter((tab) => tab !== 'artifacts' || hasShelf(run))
}
