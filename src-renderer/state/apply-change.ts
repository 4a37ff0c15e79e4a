// How each pushed change alters what the page holds.
import type { Change, LiveRun, Snapshot } from '#shared/api/api.ts'
import { fold } from '#shared/run/fold.ts'

export function applyToSnapshot(snapshot: Snapshot, change: Change): Snapshot {
  switch (change.type) {
    case 'settings':
      return { ...snapshot, settings: change.settings }
    case 'dsh':
      return { ...snapshot, dsh: change.dsh }
    case 'demo':
      return { ...snapshot, demo: change.demo }
    case 'workspaces':
      return { ...snapshot, workspaces: change.workspaces }
    case 'drafts':
      return { ...snapshot, drafts: change.drafts }
    case 'trouble':
      return { ...snapshot, trouble: change.trouble }
    case 'run': {
      const index = snapshot.runs.findIndex(({ id }) => id === change.summary.id)
      const runs = index < 0 ? [change.summary, ...snapshot.runs] : snapshot.runs.with(index, change.summary)
      return { ...snapshot, runs }
    }
    default:
      return snapshot
  }
}

export function applyToRun(live: LiveRun, change: Change): LiveRun | 'stale' {
  const { run } = live
  if (change.type === 'activity' && change.run === run.id) {
    const { [change.task]: _ended, ...others } = live.activities
    return { ...live, activities: change.activity ? { ...others, [change.task]: change.activity } : others }
  }
  if (change.type !== 'run' || change.summary.id !== run.id) return live
  if (change.from + change.events.length <= run.revision) return live
  return change.from === run.revision ? { ...live, run: fold(run, change.events) } : 'stale'
}
