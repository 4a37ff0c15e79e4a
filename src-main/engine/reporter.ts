// Stands in for the engine while a command only reports, which spares loading most of it.
// It does no work, and whoever wants some waits for the next engine: a caller is told to, and the bridge asks again.
import { reportInputs } from '#shared/api/reports.ts'
import type { EngineCalls, TeamCalls } from '#shared/bridge-protocol.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { unshelved } from '#shared/run/frontier.ts'
import type { Run } from '#shared/run/run.ts'
import { RunBook } from '../runs/run-book.ts'
import { openDatabase } from '../store/database.ts'
import { Drafts } from '../store/drafts.ts'
import { Preferences } from '../store/preferences.ts'
import { RunStore } from '../store/run-store.ts'
import { answerWith } from './answer.ts'
import { Dshs } from './dshs.ts'
import type { Service } from './host.ts'
import { reportHandlers } from './report-handlers.ts'

const ignore = (): void => {}
const never = (): Promise<never> => new Promise(ignore)

const UNANSWERED: EngineCalls & TeamCalls = {
  vetRequest: never,
  approve: never,
  vetTool: never,
  callTool: never,
  commandOutput: ignore,
  // oxlint-disable-next-line typescript/no-misused-promises -- the bridge waits for this answer too
  meter: never,
  teamCommand: async () => null,
  showRun: async () => null,
}

const wasInterrupted = ({ tasks }: Run): boolean =>
  tasks.some((task) => task.state === 'running' || unshelved(task).length > 0)

/** Undefined if the last engine left work half done, since a report would then lack what the next one picks up. */
export function openReporter(dataFolder: string): Service | undefined {
  const database = openDatabase(dataFolder)
  const preferences = new Preferences(database)
  const book = new RunBook(new RunStore(database), () => {
    throw new Error('A report decides nothing')
  })
  if (book.unsettled().some(wasInterrupted)) return void database.close()

  const settings = (): Preferences['settings'] => preferences.settings
  const dshs = new Dshs({ dataFolder, settings, calls: UNANSWERED, publish: ignore, onLinkChange: ignore })
  const workOn = (): { activities: {}; driven: false } => ({ activities: {}, driven: false })
  const handlers = reportHandlers({ preferences, drafts: new Drafts(database), book, dshs, workOn })
  return {
    newClient: () => ({
      call: answerWith(reportInputs, handlers, () => new Refusal('failure', message('problem.engineStopping'))),
      onChange: () => ignore,
      close: ignore,
    }),
    async stop() {
      await dshs.close()
      database.close()
    },
  }
}
