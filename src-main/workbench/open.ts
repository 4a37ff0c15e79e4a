// Sets each part of the workbench to follow the engine, once, and gathers their methods.
import type { Handlers } from '#shared/api/api.ts'
import type { WorkbenchOutputs } from '#shared/api/workbench.ts'
import type { Engine } from '../engine/engine.ts'
import { RunDigests } from '../store/run-digests.ts'
import { openBoard } from './board/open.ts'
import { openCycles } from './cycles/open.ts'
import { openDeepDive } from './deep-dive/open.ts'
import { openInsights } from './insights/open.ts'
import { openLibrary } from './library/open.ts'
import { openRooms } from './rooms/open.ts'
import { openTeams } from './teams/open.ts'
import { readAhead } from './read-ahead.ts'
import { recordHandlers } from './record-handlers.ts'

export type Workbench = Pick<Handlers, keyof WorkbenchOutputs>

export function openWorkbench(engine: Engine): Workbench {
  const digests = new RunDigests(engine.database, engine.shop.book)
  // What could not be read is tried again at the first look, which says why.
  readAhead(engine, digests).catch(() => {})
  return {
    ...recordHandlers(engine.records),
    ...openBoard(engine, digests),
    ...openCycles(engine, digests),
    ...openInsights(engine, digests),
    ...openLibrary(engine),
    ...openRooms(engine),
    ...openTeams(engine, digests),
    ...openDeepDive(engine, digests),
  }
}
