// The API's methods for the sessions of the user's DSH.
import type { Handlers } from '#shared/api/api.ts'
import type { SessionOutputs } from '#shared/api/sessions.ts'
import type { Engine } from './engine.ts'

export function sessionHandlers({ sessions }: Engine): Pick<Handlers, keyof SessionOutputs> {
  return {
    listSessions({ count }) {
      sessions.catchUpMeanwhile()
      return sessions.list(count)
    },

    async searchSessions({ text, proseOnly = false, waits }) {
      if (waits) await sessions.catchUp()
      else sessions.catchUpMeanwhile()
      return sessions.search(text, proseOnly)
    },
  }
}
