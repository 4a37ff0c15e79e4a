// An export is a copy of the database with the user's files in it, in gzip, whose checksum shows any damage.
import fs from 'node:fs'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { createGunzip, createGzip } from 'node:zlib'
import Sqlite from 'better-sqlite3'
import { message } from '#shared/i18n/message.ts'
import { errorText, Refusal } from '#shared/problem.ts'
import { requireWithinLimit } from '#shared/workbench/deep-dive.ts'
import { lanesFolderOf } from '../paths.ts'
import { backUp, type Database, databaseFileIn, formatOf, isSound, openDatabase } from './database.ts'
import { MIGRATIONS } from './migrations.ts'

/** The folders of the data folder that hold the user's own files. */
export const USER_FOLDERS = ['artifacts', 'templates', 'roles']

/** Our SQLite application id, and where it stands in a database's header. */
const MARK = Buffer.from('DSHC')
const MARK_OFFSET = 68
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b])

const OWN_TABLES = `
  CREATE TABLE export_files (path TEXT PRIMARY KEY, content BLOB NOT NULL) STRICT;
  CREATE TABLE export_places (name TEXT PRIMARY KEY, path TEXT NOT NULL) STRICT;`

/** The folders whose paths runs have recorded. */
export function placesIn(dataFolder: string): Record<string, string> {
  return { artifacts: path.join(dataFolder, 'artifacts'), lanes: lanesFolderOf(dataFolder) }
}

/** `scratch` is an empty folder. */
export async function writeExport(database: Database, file: string, scratch: string): Promise<void> {
  const dataFolder = path.dirname(database.name)
  backUp(database, databaseFileIn(scratch))
  const copy = new Sqlite(databaseFileIn(scratch))
  try {
    copy.pragma(`application_id = ${MARK.readInt32BE()}`)
    copy.exec(`BEGIN; ${OWN_TABLES}`)
    for (const place of Object.entries(placesIn(dataFolder)))
      copy.prepare('INSERT INTO export_places VALUES (?, ?)').run(place)
    const put = copy.prepare('INSERT INTO export_files VALUES (?, ?)')
    for (const own of USER_FOLDERS.flatMap((folder) => filesUnder(path.join(dataFolder, folder))))
      put.run(path.relative(dataFolder, own).replaceAll(path.sep, '/'), await fs.promises.readFile(own))
    copy.exec('COMMIT')
  } finally {
    copy.close()
  }
  requireWithinLimit(fs.statSync(copy.name).size, file)
  const draft = `${file}.${process.pid}.part`
  try {
    await pipeline(
      fs.createReadStream(copy.name),
      createGzip(),
      fs.createWriteStream(draft, { mode: 0o600, flush: true }),
    )
    fs.renameSync(draft, file)
  } catch (error) {
    throw new Refusal('failure', message('transfer.cannotWrite', { file, detail: errorText(error) }))
  } finally {
    fs.rmSync(draft, { force: true })
  }
}

function filesUnder(folder: string): string[] {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }) : []
  return names
    .map((name) => path.join(folder, name))
    .filter((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile())
}

export const damagedExport = (file: string, detail: string): Refusal =>
  new Refusal('input', message('transfer.damaged', { file, detail }))

/** Unpacks it into the empty folder `scratch`, and brings it to the present format. `name` is what the person calls it. */
export async function openExport(file: string, name: string, scratch: string): Promise<Database> {
  await unpack(file, name, databaseFileIn(scratch))
  const found = new Sqlite(databaseFileIn(scratch))
  try {
    const format = formatOf(found)
    if (format > MIGRATIONS.length) throw new Refusal('input', message('transfer.newer', { file: name }))
    const expected = new Sqlite(':memory:').exec(MIGRATIONS.slice(0, format).join('') + OWN_TABLES)
    if (schemaOf(found) !== schemaOf(expected)) throw new Error('unexpected tables')
    if (!isSound(found)) throw new Error('integrity check failed')
  } catch (error) {
    throw error instanceof Refusal ? error : damagedExport(name, errorText(error))
  } finally {
    found.close()
  }
  return openDatabase(scratch)
}

function schemaOf(database: Database): string {
  return database
    .prepare<[], string>('SELECT sql FROM sqlite_schema ORDER BY name')
    .pluck()
    .all()
    .join()
    .replace(/\s/g, '')
}

async function unpack(file: string, name: string, target: string): Promise<void> {
  const foreign = new Refusal('input', message('transfer.foreign', { file: name }))
  const stats = fs.statSync(file, { throwIfNoEntry: false })
  if (!stats?.isFile()) throw new Refusal('input', message('transfer.noFile', { file: name }))
  requireWithinLimit(stats.size, name)
  const start = await Array.fromAsync<Buffer>(fs.createReadStream(file, { end: 1 })).catch((error: unknown) => {
    throw new Refusal('input', message('transfer.cannotRead', { file: name, detail: errorText(error) }))
  })
  if (!Buffer.concat(start).equals(GZIP_MAGIC)) throw foreign
  async function* inspect(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
    let bytes = 0
    for await (const chunk of chunks) {
      if (bytes === 0 && !chunk.subarray(MARK_OFFSET, MARK_OFFSET + MARK.length).equals(MARK)) throw foreign
      requireWithinLimit((bytes += chunk.length), name)
      yield chunk
    }
  }
  await pipeline(fs.createReadStream(file), createGunzip(), inspect, fs.createWriteStream(target)).catch(
    (error: NodeJS.ErrnoException) => {
      throw error.code?.startsWith('Z_') ? damagedExport(name, error.message) : error
    },
  )
}
