// The API's methods for the sessions of the user's DSH.
import type { Handlers } from '#shared/api/api.ts'
import type { SessionOutputs } from '#shared/api/sessions.ts'
import { SessionDesk } from '../sessions/session-desk.ts'
import type { Engine } from './engine.ts'

export function sessionHandlers(engine: Engine): Pick<Handlers, keyof SessionOutputs> {
  const desk = new SessionDesk({
    index: engine.sessions,
    book: engine.shop.book,
    link: () => engine.dshs.linkTo('user'),
    announce: () => engine.publish({ type: 'sessions' }),
  })
  return {
    listSessions: ({ count }) => desk.list(count),
    searchSessions: ({ waits, ...query }) => desk.search(query, waits),
  }
}
