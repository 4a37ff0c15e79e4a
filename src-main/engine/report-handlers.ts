// The API's methods that a report on a run needs.
import manifest from '#package' with { type: 'json' }
import type { Handlers, LiveRun } from '#shared/api/api.ts'
import type { ReportOutputs } from '#shared/api/reports.ts'
import { type Message, message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import type { RunBook } from '../runs/run-book.ts'
import type { Drafts } from '../store/drafts.ts'
import type { Preferences } from '../store/preferences.ts'
import type { Dshs } from './dshs.ts'

interface Sources {
  preferences: Preferences
  drafts: Drafts
  book: RunBook
  dshs: Dshs
  workOn: (run: string) => Omit<LiveRun, 'run'>
  trouble?: () => Message | undefined
}

export function reportHandlers(sources: Sources): Pick<Handlers, keyof ReportOutputs> {
  const { preferences, drafts, book, dshs, workOn, trouble } = sources
  return {
    async snapshot() {
      const dsh = await dshs.setup.detect()
      return {
        version: manifest.version,
        settings: preferences.settings,
        dsh,
        demo: dshs.demoStatus,
        workspaces: preferences.workspaces(),
        runs: book.store.summaries(),
        drafts: drafts.list(),
        trouble: trouble?.(),
      }
    },

    detectDsh: () => dshs.setup.detect(),

    getRun({ run: id = book.store.newestId() }) {
      if (id === undefined) throw new Refusal('input', message('problem.noRuns'))
      return { run: book.get(id), ...workOn(id) }
    },

    getCheckOutput({ check }) {
      const output = book.store.output(check)
      if (output === undefined) throw new Refusal('input', message('problem.noCheck', { check }))
      return output
    },
  }
}
