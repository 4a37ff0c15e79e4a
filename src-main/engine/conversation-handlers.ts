// The API's methods for reading conversations.
import type { Handlers } from '#shared/api/api.ts'
import type { ConversationOutputs, SessionPlace, TaskPlace } from '#shared/api/conversations.ts'
import { attemptsOf } from '#shared/run/lookup.ts'
import type { ConversationSource } from '../conversations/conversations.ts'
import type { Recall } from '../conversations/followed-session.ts'
import { readLog } from '../conversations/read-log.ts'
import { resolveUserPath } from '../paths.ts'
import { requireTask } from '../runs/rules/controls.ts'
import type { Engine } from './engine.ts'

export function conversationHandlers(engine: Engine): Pick<Handlers, keyof ConversationOutputs> {
  const { sessions, conversations, dshs, publish } = engine
  const { book } = engine.shop
  const recall: Recall = (file) => sessions.bookmarkIn(file)

  function ofTask({ run: id, task, attempt }: TaskPlace): ConversationSource {
    const run = book.get(id)
    const found = attemptsOf(requireTask(run, task)).findLast((one) => one.id === (attempt ?? one.id))
    const onGrowth = (): void => publish({ type: 'conversation', run: id, task })
    if (!found?.seat) return { home: '', sessions: [], onGrowth }
    const { home, session } = found.seat
    const isShared = run.tasks.flatMap(attemptsOf).some((one) => one !== found && one.seat?.session === session)
    const reply = dshs.linkTo(run.dsh).replies.read(session, onGrowth, task)
    return { home, sessions: [...found.fullSessions, session], task, isShared, recall, reply, onGrowth }
  }

  function ofSession({ session }: SessionPlace): ConversationSource {
    const [{ home, replies }, { name }] = [dshs.linkTo('user'), sessions.find(session)]
    const onGrowth = (): void => publish({ type: 'session', session })
    return { home, sessions: [name], recall, reply: replies.read(name, onGrowth), onGrowth }
  }

  return {
    getConversation: (input) => conversations.excerpt(ofTask(input), input),
    getSession: async (input) => ({
      ...(await conversations.excerpt(ofSession(input), input)),
      summary: sessions.find(input.session).summary,
    }),
    findMessages: ({ place, text }) =>
      conversations.find('run' in place ? ofTask(place) : ofSession(place), text, sessions.findIn.bind(sessions)),
    readLog: ({ file }) => readLog(resolveUserPath(file)),
  }
}
