// Readies an unpacked export for this data folder, before any of it is taken in.
import path from 'node:path'
import { message } from '#shared/i18n/message.ts'
import { isSameName } from '#shared/run/artifacts.ts'
import type { RunFact } from '#shared/run/events.ts'
import { unshelved } from '#shared/run/frontier.ts'
import { acceptedHandIn, isFinished } from '#shared/run/lookup.ts'
import { isErrand, isHalted, isUnderWay } from '#shared/run/progress.ts'
import type { HandIn } from '#shared/run/run.ts'
import { discardRun, startOver } from '../../runs/rules/controls.ts'
import type { Decision } from '../../runs/rules/decision.ts'
import { haltOnError } from '../../runs/rules/finishing.ts'
import { isSettled } from '../../runs/rules/holdings.ts'
import { RunBook } from '../../runs/run-book.ts'
import type { Database } from '../../store/database.ts'
import { placesIn } from '../../store/export-file.ts'
import { Records } from '../../store/records.ts'
import { runIdsIn } from '../../store/run-digests.ts'
import { RunStore } from '../../store/run-store.ts'
import { PostLog } from '../rooms/post-log.ts'
import { Talk } from '../rooms/talk.ts'

const COLUMNS_WITH_PATHS = { runs: 'state', tasks: 'state', events: 'event' }
const NAMED_KINDS = ['member', 'team', 'room'] as const

/** Runs name their artifacts and lanes by whole paths, which lead into the folder that they came from. */
export function relocate(theirs: Database, dataFolder: string): void {
  const here = placesIn(dataFolder)
  const places = theirs.prepare<[], { name: string; path: string }>('SELECT * FROM export_places').all()
  for (const { name, path: from } of places) {
    const to = here[name]
    if (to === undefined || to === from) continue
    const separator = from.startsWith('/') ? '/' : '\\'
    const prefix = from + separator
    rewrite(theirs, JSON.stringify(prefix).slice(0, -1), (_key, value) =>
      typeof value === 'string' && value.startsWith(prefix)
        ? [to, ...value.slice(prefix.length).split(separator)].join(path.sep)
        : value,
    )
  }
  // The engine reads these files and passes them on, so none may lead anywhere else.
  rewrite(theirs, '"artifact":', (key, value) => {
    const artifact = value as HandIn['artifact']
    if (key !== 'artifact' || !artifact?.file) return value
    return { ...artifact, file: path.join(dataFolder, 'artifacts', path.win32.basename(artifact.file)) }
  })
}

/** Only in the rows whose JSON holds `marker`. */
function rewrite(database: Database, marker: string, change: (key: string, value: unknown) => unknown): void {
  database.function('rewritten', (json: string) => JSON.stringify(JSON.parse(json, change)))
  for (const [table, column] of Object.entries(COLUMNS_WITH_PATHS))
    database.prepare(`UPDATE ${table} SET ${column} = rewritten(${column}) WHERE instr(${column}, ?)`).run(marker)
}

/** Nobody will come back to an errand, and the demo's project is not in an export. */
const dropErrand: Decision = (run, moment) =>
  (isErrand(run) || run.dsh === 'demo') && run.phase !== 'delivered' ? discardRun(run, moment) : []

/** Their lanes and sessions stayed behind, and may still be in use there. */
const retireAttempts: Decision = (run) =>
  run.tasks
    .filter((task) => task.attempt && !isFinished(task) && !acceptedHandIn(task))
    .flatMap((task) => startOver(run, task))

const leaveLanes: Decision = (run) =>
  run.tasks.flatMap((task) =>
    unshelved(task).map(({ id }): RunFact => ({ type: 'attempt.shelved', task: task.id, attempt: id, shelved: {} })),
  )

const hold: Decision = (run, moment) => {
  if (!isUnderWay(run) || isHalted(run)) return []
  // Before approval there is no pause, so the captain waits at a gate.
  if (run.phase === 'staged') return haltOnError(moment.say(message('transfer.captainHeld')))(run, moment)
  return [
    { type: 'run.delivering', delivering: false },
    { type: 'run.paused', paused: true },
  ]
}

/** Leaves none of the new runs able to move without a person. Gives those that were at work. */
export function holdRuns(theirs: Database, own: RunBook): string[] {
  const book = new RunBook(new RunStore(theirs), own.moment)
  // Each run's state says whether it has ended, whatever its row is marked as.
  return runIdsIn(theirs)
    .map((id) => book.get(id))
    .filter((run) => !isSettled(run) && !own.find(run.id))
    .filter(({ id, revision }) => {
      for (const decision of [dropErrand, retireAttempts, leaveLanes, hold]) book.decide(id, decision)
      return isUnderWay(book.get(id)) && book.get(id).revision > revision
    })
    .map(({ id }) => id)
}

/** A post that is still unanswered would wake its member here. */
export function endWakes(theirs: Database, own: Database): void {
  const talk = new Talk(new PostLog(theirs), new Records(theirs, Date.now), Date.now)
  for (const { id } of talk.records.all('room').filter((room) => new PostLog(own).end(room.id) === 0))
    for (const wake of talk.log.openWakes(id)) talk.fail(wake, [message('transfer.wakeEnded')])
}

/** Members, teams and rooms are told apart by name. Gives the new names. */
export function renameClashes(theirs: Database, own: Records): string[] {
  const records = new Records(theirs, Date.now)
  const clashes = (name: string, others: { name: string }[]): boolean =>
    others.some((one) => isSameName(one.name, name))
  return NAMED_KINDS.flatMap((kind) =>
    records
      .all(kind)
      .filter(({ id, name }) => !own.find(kind, id) && clashes(name, own.all(kind)))
      .map(({ id, name }) => {
        const numbered = (number: number): string => `${name.slice(0, 90).toWellFormed()}-${number}`
        let number = 2
        while (clashes(numbered(number), [...own.all(kind), ...records.all(kind)])) number++
        return records.update(kind, id, { name: numbered(number) }).name
      }),
  )
}
