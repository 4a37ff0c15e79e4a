import type { Handlers } from '#shared/api/api.ts'
import type { RoomOutputs } from '#shared/api/rooms.ts'
import { PLAN_LIMITS } from '#shared/plan/plan.ts'
import { cut } from '#shared/text.ts'
import { cardIdOf, excerptOf, ROOM_LIMITS } from '#shared/workbench/rooms.ts'
import type { Engine } from '../../engine/engine.ts'
import { addCard } from '../board/cards.ts'
import { roomAdviser } from './context.ts'
import { Dispatcher } from './dispatcher.ts'
import { guardRooms } from './guards.ts'
import { PostLog } from './post-log.ts'
import { Talk } from './talk.ts'

export function openRooms(engine: Engine): Pick<Handlers, keyof RoomOutputs> {
  const { records, driver, shop, stopping } = engine
  const log = new PostLog(engine.database)
  const talk = new Talk(log, records, Date.now)
  const announce = (room: string): void => engine.publish({ type: 'room', room, seq: log.end(room) })
  let isAwaitingApp = false
  const awaitApp = async (): Promise<void> => {
    if (isAwaitingApp) return
    isAwaitingApp = true
    await driver.whenDriven()
    isAwaitingApp = false
    dispatcher.nudge()
  }
  const obstacle = (): 'app' | 'dsh' | undefined => {
    if (driver.isDriven()) return shop.linkTo('user').host ? undefined : 'dsh'
    void awaitApp()
    return 'app'
  }
  const dispatcher = new Dispatcher(talk, { book: shop.book, obstacle, onChange: announce, stopping })

  guardRooms(talk)
  shop.advisers.push(roomAdviser(talk))
  talk.on('post', (room) => {
    announce(room)
    dispatcher.nudge()
  })
  engine.on('change', (change) => {
    const concernsWakes =
      change.type === 'dsh' ||
      (change.type === 'run' && change.summary.origin?.kind === 'room') ||
      (change.type === 'record' && ['room', 'member', 'team'].includes(change.kind))
    if (concernsWakes) dispatcher.nudge()
  })
  void awaitApp()

  return {
    getRoom({ room }) {
      records.get('room', room)
      const stem = cardIdOf(room, '')
      return {
        latest: log.page(room, log.end(room) - ROOM_LIMITS.page + 1, ROOM_LIMITS.page),
        wakes: dispatcher.wakes().filter((wake) => wake.room === room),
        onBoard: records.all('card').flatMap(({ id }) => (id.startsWith(stem) ? Number(id.slice(stem.length)) : [])),
      }
    },
    listRoomEnds: () => Object.fromEntries(records.all('room').map(({ id }) => [id, log.end(id)])),
    listPosts: ({ room, from, count }) => log.page(room, from, count),
    postToRoom: (saying) => talk.say(saying),
    makeTaskOfPost({ room, seq }) {
      const { text, author } = talk.message(room, seq)
      const card = {
        title: excerptOf(text.replace(/^```.*\n/, '').split('\n', 1)[0] ?? ''),
        description: cut(text, PLAN_LIMITS.textLength - 1),
        workspace: records.get('room', room).workspace,
        mandate: { sender: author?.name, basis: 'room', source: room } as const,
      }
      return addCard(records, card, cardIdOf(room, seq)).id
    },
    listWakes: () => dispatcher.wakes(),
    flushWakes: () => dispatcher.flush(),
    cancelWake: ({ room, seq, member }) => dispatcher.cancel(room, seq, member),
  }
}
