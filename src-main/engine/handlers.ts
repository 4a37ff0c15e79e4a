// The API's methods.
import manifest from '#package' with { type: 'json' }
import type { ApiInput, ApiMethod, ApiOutput } from '#shared/api/api.ts'
import type { DshName } from '#shared/dsh.ts'
import { message } from '#shared/i18n/message.ts'
import { suggestion } from '#shared/plan/fault.ts'
import { Refusal } from '#shared/problem.ts'
import { isFinished } from '#shared/run/lookup.ts'
import { type RunSummary, summarize } from '#shared/run/progress.ts'
import { readLog } from '../conversations/read-log.ts'
import { dshHomeFor, resolveUserPath } from '../dsh/home.ts'
import { initializeRepository } from '../git/initialize.ts'
import { findRepository, openRepository, requireCommit, requireFitGit } from '../git/repository.ts'
import { answer, readPlan, readyToStage } from '../runs/desk.ts'
import { discardRun, pauseRun } from '../runs/rules/answers.ts'
import { workspaceAt } from '../store/preferences.ts'
import type { Engine } from './engine.ts'
import { listFolder } from './folders.ts'

export type Handlers = {
  [Method in ApiMethod]: (input: ApiInput<Method>) => ApiOutput<Method> | Promise<ApiOutput<Method>>
}

/** `whileConnected` takes what must be undone when this caller goes away. */
export function handlersFor(engine: Engine, whileConnected: (undo: () => void) => void): Handlers {
  const { preferences, dshs, driver, publish, shop } = engine
  const { book } = shop

  const announceWorkspaces = (): void => publish({ type: 'workspaces', workspaces: preferences.workspaces() })

  async function stage({ workspace, plan: source, needsDsh }: ApiInput<'stageRun'>, dsh: DshName): Promise<RunSummary> {
    const link = dshs.linkTo(dsh)
    await link.search()
    const catalogue = await link.host?.bridge.catalogue().catch(() => undefined)
    const plan = await readPlan('file' in source ? { file: resolveUserPath(source.file) } : source, catalogue)
    const stageIt = await readyToStage(book, plan, resolveUserPath(workspace), dsh)
    if (needsDsh && !link.host) throw new Refusal('failure', await dshs.setup.whyNotConnected())
    const run = stageIt()
    preferences.addWorkspace(run.workspace)
    announceWorkspaces()
    return summarize(run)
  }

  return {
    async snapshot() {
      const dsh = await dshs.setup.detect()
      const { settings } = preferences
      const [workspaces, runs] = [preferences.workspaces(), book.store.summaries()]
      return { version: manifest.version, settings, dsh, demo: dshs.demoStatus, workspaces, runs }
    },

    async saveSettings({ changes }) {
      const link = dshs.linkTo('user')
      const hasSessions = book
        .unsettled()
        .some((run) => run.dsh === 'user' && run.tasks.some((task) => task.attempt && !isFinished(task)))
      if (hasSessions && link.host && dshHomeFor(preferences.preview(changes)) !== link.home) {
        throw new Refusal('input', message('problem.dshInUse'))
      }
      preferences.save(changes)
      const { settings } = preferences
      shop.checkSlots.concurrency = settings.checksAtOnce
      publish({ type: 'settings', settings })
      await dshs.followSettings()
      driver.wake()
      return settings
    },

    detectDsh: () => dshs.setup.detect(),
    connectDsh: (options) => dshs.setup.connect(options),
    disconnectDsh: () => dshs.setup.disconnect(),
    doctor: () => dshs.setup.doctor(),

    async startDemo() {
      await requireFitGit()
      const { workspace, planFile } = await (await dshs.startDemo()).createProject()
      return stage({ workspace, plan: { file: planFile } }, 'demo')
    },

    listFolder: ({ path }) => listFolder(path),

    async addWorkspace({ path, initialize }) {
      const folder = resolveUserPath(path)
      await requireFitGit()
      if (initialize) await initializeRepository((await findRepository(folder))?.root ?? folder)
      const repository = await openRepository(folder)
      await requireCommit(repository)
      preferences.addWorkspace(repository.root)
      announceWorkspaces()
      return workspaceAt(repository.root)
    },

    removeWorkspace({ path }) {
      preferences.removeWorkspace(path)
      announceWorkspaces()
    },

    stageRun: (input) => stage(input, 'user'),

    getRun({ run: id = book.store.newestId() }) {
      if (id === undefined) throw new Refusal('input', message('problem.noRuns'))
      return { run: book.get(id), activities: shop.activities.of(id) }
    },

    drive: ({ run }) => whileConnected(driver.drive(run)),
    pauseRun: ({ run, paused }) => void book.decide(run, pauseRun(paused)),
    discardRun: ({ run }) => void book.decide(run, discardRun),
    answerGate: async (reply) => summarize(await answer(book, reply)),

    getCheckOutput({ check }) {
      const output = book.store.output(check)
      if (output === undefined) throw new Refusal('input', message('problem.noCheck', { check }))
      return output
    },

    async getConversation({ run, task, from }) {
      const { tasks } = book.get(run)
      const found = tasks.find(({ id }) => id === task)
      if (!found)
        throw new Refusal(
          'input',
          message('problem.noTask', {
            run,
            task,
            hint: suggestion(
              task,
              tasks.map(({ id }) => id),
            ),
          }),
        )
      if (!found.attempt?.seat) return { messages: [] }
      const { home, session } = found.attempt.seat
      const messages = await engine.conversations.read({ home, session, task }, () =>
        publish({ type: 'conversation', run, task }),
      )
      return { messages: messages.slice(from) }
    },

    readLog: ({ file }) => readLog(resolveUserPath(file)),
  }
}
