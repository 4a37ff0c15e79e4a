// The API's methods for reading conversations.
import type { Handlers } from '#shared/api/api.ts'
import type { ConversationOutputs } from '#shared/api/conversations.ts'
import { attemptsOf } from '#shared/run/lookup.ts'
import { readLog } from '../conversations/read-log.ts'
import { resolveUserPath } from '../dsh/home.ts'
import { requireTask } from '../runs/rules/controls.ts'
import type { Engine } from './engine.ts'

export function conversationHandlers(engine: Engine): Pick<Handlers, keyof ConversationOutputs> {
  const { sessions, conversations, dshs, publish } = engine
  const { book } = engine.shop
  return {
    async getConversation({ run, task, attempt, from }) {
      const found = attemptsOf(requireTask(book.get(run), task)).findLast(({ id }) => id === (attempt ?? id))
      if (!found?.seat) return { messages: [] }
      const { home, session: last } = found.seat
      const onGrowth = (): void => engine.publish({ type: 'conversation', run, task })
      const sessions = [...found.fullSessions, last]
      const messages = (
        await Promise.all(sessions.map((session) => engine.conversations.read({ home, session, task }, onGrowth)))
      ).flat()
      return { messages: messages.slice(from) }
    },

    async getSession({ session, from }) {
      const { summary, name } = sessions.find(session)
      const source = { home: dshs.linkTo('user').home, session: name }
      const messages = await conversations.read(source, () => publish({ type: 'session', session }))
      return { summary, messages: messages.slice(from) }
    },

    readLog: ({ file }) => readLog(resolveUserPath(file)),
  }
}
