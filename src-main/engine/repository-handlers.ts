// The API's methods for setting a repository up, trying a run in it, and shipping the run.
import type { Handlers } from '#shared/api/api.ts'
import { isFinished } from '#shared/run/lookup.ts'
import { openWorkspace } from '../git/repository.ts'
import { startingEnvironment } from '../lanes/environment.ts'
import { openFolder } from '../lanes/open-folder.ts'
import { resolveUserPath } from '../paths.ts'
import { requirePhase, requireTask, wrongAction } from '../runs/rules/controls.ts'
import { Step } from '../runs/step.ts'
import { tryPlan } from '../runs/steps/baseline.ts'
import { readyResultLane } from '../runs/steps/result-lane.ts'
import { updateFromBase } from '../runs/steps/update.ts'
import { whenCaughtUp } from '../runs/unrecorded-moves.ts'
import { checkCopies, ignoredFiles } from '../setup/ignored.ts'
import { suggestSetup } from '../setup/suggest.ts'
import { deliveryChoices } from '../shipping/wishes.ts'
import type { Engine } from './engine.ts'
import { withDshPresent } from './with-dsh.ts'

type Method = 'getSetup' | 'saveSetup' | 'tryChecks' | 'openLane' | 'updateFromBase' | 'getDeliveryChoices'

export function repositoryHandlers(engine: Engine): Pick<Handlers, Method> {
  const { shop, preferences } = engine
  const { book } = shop

  function withCommands<Result>(id: string, work: (step: Step) => Promise<Result>): Promise<Result> {
    return withDshPresent(engine, book.get(id).dsh, (signal) => {
      const step = new Step(shop, id, signal)
      return work(step).finally(() => step.show(undefined))
    })
  }

  async function laneOf(id: string, taskId: string | undefined): Promise<string> {
    const run = book.get(id)
    if (taskId === undefined) {
      requirePhase(run, 'active')
      return run.prepare.length > 0
        ? withCommands(id, readyResultLane)
        : readyResultLane(new Step(shop, id, engine.stopping))
    }
    const task = requireTask(run, taskId)
    if (!task.attempt?.seat || isFinished(task)) throw wrongAction(task)
    return task.attempt.seat.lane
  }

  return {
    async getSetup({ workspace }) {
      const repository = await openWorkspace(resolveUserPath(workspace))
      return {
        approved: preferences.setupOf(repository.root),
        ...suggestSetup(repository.root),
        ignored: await ignoredFiles(repository),
      }
    },

    async saveSetup({ workspace, setup }) {
      const repository = await openWorkspace(resolveUserPath(workspace))
      const approved = { ...setup, copy: await checkCopies(repository, setup.copy) }
      preferences.saveSetup(repository.root, approved)
      engine.announceWorkspaces()
      return approved
    },

    async tryChecks({ run }) {
      requirePhase(book.get(run), 'staged')
      const before = book.get(run).baselines.length
      await withCommands(run, tryPlan)
      return book.get(run).baselines.slice(before)
    },

    async openLane({ run, task, in: opener = 'editor' }) {
      const path = await laneOf(run, task)
      const environment = startingEnvironment(path, book.get(run).workspace)
      if (opener !== 'nothing') await openFolder(path, opener, preferences.settings, environment)
      return { path, port: Number(environment.set.PORT) }
    },

    updateFromBase: ({ run }) => whenCaughtUp(shop, run, () => updateFromBase(new Step(shop, run, engine.stopping))),
    getDeliveryChoices: async ({ run }) => deliveryChoices(await shop.repositoryOf(book.get(run)), book.get(run)),
  }
}
