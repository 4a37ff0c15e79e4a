import type { Handlers } from '#shared/api/api.ts'
import type { LibraryOutputs } from '#shared/api/library.ts'
import { isPending } from '#shared/workbench/library.ts'
import type { Engine } from '../../engine/engine.ts'
import { libraryAdviser } from './adviser.ts'
import { guardEntries } from './guard.ts'
import { listEntries } from './listing.ts'
import { adopt, reject } from './suggestions.ts'

export function openLibrary(engine: Engine): Pick<Handlers, keyof LibraryOutputs> {
  const { records } = engine
  guardEntries(records)
  engine.shop.advisers.push(libraryAdviser(records))
  return {
    listEntries: (wanted) => listEntries(records, wanted),
    findEntry: ({ id }) => ({ entry: records.find('entry', id) }),
    listSuggestions: () => records.all('suggestion').filter(isPending),
    adoptSuggestion: ({ id, edits }) => adopt(records, id, edits, Date.now()),
    rejectSuggestion: ({ id }) => reject(records, id, Date.now()),
    previewBriefing: async (request) => (await import('./preview.ts')).previewBriefing(engine, request),
    importSkills: async ({ folder, scope, overwrite }) =>
      (await import('./skill-folders.ts')).importSkills(records, folder, scope, overwrite),
    exportSkills: async ({ folder, ids, overwrite }) =>
      (await import('./skill-folders.ts')).exportSkills(records, folder, ids, overwrite),
  }
}
