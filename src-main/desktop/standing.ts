// The little that the main thread needs to know of the engine. It is worked out in the engine's thread.
import { isDeepStrictEqual } from 'node:util'
import type { Change, EngineClient, Snapshot } from '#shared/api/api.ts'
import type { Settings } from '#shared/settings.ts'

export interface Standing extends Pick<Settings, 'language' | 'theme'> {
  /** Runs that move without a person. */
  running: number
  /** Open gates and suggestions, as the page counts them. */
  inbox: number
  staysAwake: boolean
}

type Known = Pick<Snapshot, 'settings' | 'dsh' | 'runs'> & { suggestions: number }

function standingOf({ settings: { language, theme }, dsh, runs, suggestions }: Known): Standing {
  const running = runs.filter((run) => run.state === 'running' || run.working > 0)
  return {
    language,
    theme,
    running: running.length,
    inbox: runs.reduce((sum, run) => sum + run.gates.length, suggestions),
    // A run that only waits for DSH to return must not drain a battery.
    staysAwake: running.some((run) => run.dsh === 'demo' || dsh.state === 'connected'),
  }
}

async function read(engine: EngineClient): Promise<Known> {
  const [snapshot, suggestions] = await Promise.all([engine.call('snapshot', {}), engine.call('listSuggestions', {})])
  return { ...snapshot, suggestions: suggestions.length }
}

/** Undefined if all must be read again. */
function apply(known: Known, change: Change): Known | undefined {
  if (change.type === 'reset' || (change.type === 'record' && change.kind === 'suggestion')) return undefined
  if (change.type === 'settings') return { ...known, settings: change.settings }
  if (change.type === 'dsh') return { ...known, dsh: change.dsh }
  if (change.type !== 'run') return known
  return { ...known, runs: [change.summary, ...known.runs.filter(({ id }) => id !== change.summary.id)] }
}

/** Calls `tell` at first, and then only with a standing that differs. */
export function followStanding(engine: EngineClient, tell: (standing: Standing) => void): void {
  let told: Standing | undefined
  // Each change waits for the read before it, so none is lost to a snapshot that is on its way.
  let known: Promise<Known | undefined> = Promise.resolve(undefined)

  function hear(change: Change): void {
    known = known.then(async (before) => {
      const after = (before && apply(before, change)) ?? (await read(engine).catch(() => undefined))
      if (!after || after === before) return after
      const standing = standingOf(after)
      if (!isDeepStrictEqual(standing, told)) tell((told = standing))
      return after
    })
  }

  engine.onChange(hear)
  hear({ type: 'reset' })
}
