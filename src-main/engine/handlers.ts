// The API's methods.
import type { ApiInput, Handlers } from '#shared/api/api.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { isFinished } from '#shared/run/lookup.ts'
import { type RunSummary, summarize } from '#shared/run/progress.ts'
import { dshHomeFor } from '../dsh/home.ts'
import { initializeRepository } from '../git/initialize.ts'
import { findWorkspace, openWorkspace, requireCommit, requireFitGit } from '../git/repository.ts'
import { cleanLanes, listLanes } from '../lanes/upkeep.ts'
import { resolveUserPath } from '../paths.ts'
import { readPlanFile, readyToStage } from '../runs/desk.ts'
import { Newsroom } from '../runs/news.ts'
import { workspaceAt } from '../store/preferences.ts'
import { codeHandlers } from './code-handlers.ts'
import { conversationHandlers } from './conversation-handlers.ts'
import type { Engine } from './engine.ts'
import { listFolder } from './folders.ts'
import { goalHandlers, stageGoal } from './goal-handlers.ts'
import { mirrorHandlers } from './mirror-handlers.ts'
import { modelHandlers } from './model-handlers.ts'
import { reportHandlers } from './report-handlers.ts'
import { repositoryHandlers } from './repository-handlers.ts'
import { runHandlers } from './run-handlers.ts'
import { sessionHandlers } from './session-handlers.ts'
import { templateHandlers } from './template-handlers.ts'

const LISTED_GOAL_LENGTH = 200

/** All callers share these. `drive` lasts as long as its caller does, so it is added for each. */
export function handlersFor(engine: Engine): Omit<Handlers, 'drive'> {
  const { preferences, drafts, dshs, driver, publish, shop } = engine
  const { book } = shop
  const newsroom = new Newsroom(book)

  async function stage({ workspace, plan: source, needsDsh }: ApiInput<'stageRun'>): Promise<RunSummary> {
    const { parsePlan } = await import('#shared/plan/parse.ts')
    const text = 'file' in source ? await readPlanFile(resolveUserPath(source.file)) : source.text
    await requireFitGit()
    const repository = await openWorkspace(resolveUserPath(workspace))
    const setup = preferences.setupOf(repository.root)
    const plan = parsePlan(text, { ...(await engine.planRules('user')), setup })
    const stageIt = await readyToStage(book, plan, repository, 'user', setup)
    if (needsDsh && !dshs.linkTo('user').host) throw new Refusal('failure', await dshs.setup.whyNotConnected())
    const run = stageIt()
    preferences.addWorkspace(run.workspace)
    engine.announceWorkspaces()
    return summarize(run)
  }

  return {
    ...engine.workbench,
    ...reportHandlers({
      preferences,
      drafts,
      book,
      dshs,
      workOn: (run) => ({ activities: shop.activities.of(run), driven: driver.isDriven(run) }),
      trouble: () => engine.storage.trouble,
    }),
    ...runHandlers(engine),
    ...goalHandlers(engine),
    ...repositoryHandlers(engine),
    ...sessionHandlers(engine),
    ...conversationHandlers(engine),
    ...mirrorHandlers(engine),
    ...modelHandlers(engine),
    ...codeHandlers(engine),
    ...templateHandlers(engine),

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
      publish({ type: 'settings', settings })
      await dshs.followSettings()
      driver.wake()
      return settings
    },

    connectDsh: (options) => dshs.setup.connect(options),
    disconnectDsh: () => dshs.setup.disconnect(),
    doctor: async ({ live }) => (await import('./examination.ts')).examination(engine, live),

    async startDemo() {
      await requireFitGit()
      const project = await (await dshs.startDemo()).createProject(engine.translator().language)
      return stageGoal(engine, { ...project, artifactsOnly: false }, 'demo')
    },

    listFolder: ({ path }) => listFolder(path),

    async addWorkspace({ path, initialize }) {
      const folder = resolveUserPath(path)
      await requireFitGit()
      if (initialize) await initializeRepository((await findWorkspace(folder))?.root ?? folder)
      const repository = await openWorkspace(folder)
      await requireCommit(repository)
      preferences.addWorkspace(repository.root)
      engine.announceWorkspaces()
      return workspaceAt(repository.root)
    },

    removeWorkspace({ path }) {
      preferences.removeWorkspace(path)
      engine.announceWorkspaces()
    },

    stageRun: stage,

    readPlanFile: ({ file }) => readPlanFile(resolveUserPath(file)),

    putDraft({ content, goal, ...draft }) {
      drafts.put({ ...draft, goal: goal.slice(0, LISTED_GOAL_LENGTH), savedAt: book.moment().now }, content)
      publish({ type: 'drafts', drafts: drafts.list() })
    },
    getDraft: ({ id }) => drafts.get(id),
    deleteDraft({ id }) {
      drafts.delete(id)
      publish({ type: 'drafts', drafts: drafts.list() })
    },

    listLanes: () => listLanes(shop.lanes),
    cleanLanes: () => cleanLanes(shop.lanes),
    getNews: () => newsroom.newsSince(preferences.seenAt()),
    markSeen: ({ at }) => preferences.markSeen(at),
  }
}
