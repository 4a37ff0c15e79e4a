// The API's methods for the sessions of the user's DSH.
import type { Handlers } from '#shared/api/api.ts'
import type { SessionOutputs } from '#shared/api/sessions.ts'
import { SessionDesk } from '../sessions/session-desk.ts'
import type { Engine } from './engine.ts'

/** Handlers are made for each caller, and all of them share a desk. */
const desks = new WeakMap<Engine, SessionDesk>()

export function sessionHandlers(engine: Engine): Pick<Handlers, keyof SessionOutputs> {
  const desk =
    desks.get(engine) ??
    new SessionDesk({
      index: engine.sessions,
      book: engine.shop.book,
      link: () => engine.dshs.linkTo('user'),
      announce: () => engine.publish({ type: 'sessions' }),
    })
  desks.set(engine, desk)
  return {
    listSessions: ({ count }) => desk.list(count),
    searchSessions: ({ waits, ...query }) => desk.search(query, waits),
  }
}
