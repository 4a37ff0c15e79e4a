// The API's methods for the sessions of the user's DSH.
import type { Handlers } from '#shared/api/api.ts'
import type { Engine } from './engine.ts'

type SessionMethod = 'listSessions' | 'searchSessions' | 'getSession'

export function sessionHandlers({ sessions, conversations, dshs, publish }: Engine): Pick<Handlers, SessionMethod> {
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

    async getSession({ session, from }) {
      const { summary, name } = sessions.find(session)
      const source = { home: dshs.linkTo('user').home, session: name }
      const messages = await conversations.read(source, () => publish({ type: 'session', session }))
      return { summary, messages: messages.slice(from) }
    },
  }
}
