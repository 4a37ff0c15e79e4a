// A room for tests, on a database in memory.
import Database from 'better-sqlite3'
import type { NewFields } from '#shared/workbench/records.ts'
import { MIGRATIONS } from '../../store/migrations.ts'
import { Records } from '../../store/records.ts'
import { guardRooms } from './guards.ts'
import { PostLog } from './post-log.ts'
import { Talk } from './talk.ts'

/** The room `r`, with `ana` and `bo` in it and `cy` outside. Each member's id is its name. */
export function testRoom(
  fields?: Partial<NewFields<'room'>>,
  now = () => 1,
): { database: Database.Database; talk: Talk } {
  const database = new Database(':memory:').exec(MIGRATIONS.join(''))
  const talk = new Talk(new PostLog(database), new Records(database, now), now)
  guardRooms(talk)
  for (const name of ['ana', 'bo', 'cy']) talk.records.create('member', { name }, name)
  talk.records.create('room', { name: 'Design', members: ['ana', 'bo'], ...fields }, 'r')
  return { database, talk }
}
