// The API's methods for runs that start from a goal, and for the captain.
import type { ApiInput, Handlers } from '#shared/api/api.ts'
import type { GoalOutputs } from '#shared/api/goals.ts'
import type { DshName } from '#shared/dsh.ts'
import { message } from '#shared/i18n/message.ts'
import { settingsOn } from '#shared/models/choose.ts'
import { suggestion } from '#shared/plan/fault.ts'
import type { Member, Plan } from '#shared/plan/plan.ts'
import { Refusal } from '#shared/problem.ts'
import { artifactsOf, isSameName } from '#shared/run/artifacts.ts'
import type { Charter } from '#shared/run/charter.ts'
import { type RunSummary, summarize } from '#shared/run/progress.ts'
import { openWorkspace, type Repository, requireFitGit } from '../git/repository.ts'
import { resolveUserPath } from '../paths.ts'
import { keepAttachments } from '../runs/attachments.ts'
import { readyToStage } from '../runs/desk.ts'
import { askCaptain } from '../runs/rules/requests.ts'
import { requireCaptainsRoute } from '../runs/rules/routing.ts'
import { whenCaughtUp } from '../runs/unrecorded-moves.ts'
import { fitEfforts } from '../templates/efforts.ts'
import { cast } from '../workbench/teams/casting.ts'
import { enlist } from '../workbench/teams/enlist.ts'
import type { Engine } from './engine.ts'
import { applyTemplate } from './template-handlers.ts'

export async function stageGoal(engine: Engine, request: ApiInput<'stageGoal'>, dsh: DshName): Promise<RunSummary> {
  const { preferences, dshs, shop } = engine
  if (!request.goal) throw new Refusal('input', message('problem.noGoal'))
  await requireFitGit()
  const repository = await openWorkspace(resolveUserPath(request.workspace))
  const setup = preferences.setupOf(repository.root)
  const { team, members, identities } =
    request.team === undefined ? {} : enlist(engine.records, request.team, await engine.planRules(dsh))
  const { plan: wanted, charter } = await outline(engine, request, repository, dsh, members)
  // A plan with no tasks is left to the captain.
  const plan = wanted ?? { goal: request.goal, prepare: setup?.prepare ?? [], members: members ?? [], tasks: [] }

  const stageIt = await readyToStage(shop.book, plan, repository, dsh, setup)
  await dshs.linkTo(dsh).search()
  if ((request.needsDsh || plan.tasks.length === 0) && !dshs.linkTo(dsh).host)
    throw new Refusal('failure', await dshs.setup.whyNotConnected())
  if (plan.tasks.length === 0) await checkCaptain(engine, { dsh, charter: { team }, members: plan.members })
  const attachments = await keepAttachments(shop.artifactsFolder, request.attachments ?? [])
  const run = stageIt({ ...charter, team, attachments }, { identities })
  preferences.addWorkspace(run.workspace)
  engine.announceWorkspaces()
  return summarize(run)
}

export async function checkCaptain(engine: Engine, run: Parameters<typeof requireCaptainsRoute>[0]): Promise<void> {
  const { catalogue } = await engine.planRules(run.dsh)
  if (catalogue) requireCaptainsRoute(run, engine.preferences.settings, catalogue)
}

async function outline(
  engine: Engine,
  request: ApiInput<'stageGoal'>,
  repository: Repository,
  dsh: DshName,
  team: Member[] | undefined,
): Promise<{ plan?: Plan; charter: Charter }> {
  const { settings } = engine.preferences
  const { template, tier, profile, artifactsOnly = settings.artifactsOnly } = request
  if (template === undefined) {
    if (tier ?? profile) throw new Refusal('input', message('templates.needed'))
    return { charter: { artifactsOnly } }
  }
  const { plan, charter, advice, hasBlanks } = await applyTemplate(engine, { ...request, template }, repository)
  if (advice && !tier && settings.tierGate === 'hard') {
    const asked = [message('templates.chooseTier', { tier: advice.tier }), ...advice.reasons]
    throw new Refusal('input', asked)
  }
  const { catalogue } = await engine.planRules(dsh)
  const fitted = fitEfforts(plan, settingsOn(dsh, settings), catalogue)
  const staffed = team ? cast(fitted, team) : fitted
  return hasBlanks ? { charter: { ...charter, draft: staffed } } : { plan: staffed, charter }
}

export function goalHandlers(engine: Engine): Pick<Handlers, keyof GoalOutputs> {
  const { book } = engine.shop
  return {
    stageGoal: (request) => stageGoal(engine, request, 'user'),

    async askCaptain({ run, text, gate }) {
      await checkCaptain(engine, book.get(run))
      await whenCaughtUp(engine.shop, run, () => book.decide(run, askCaptain(text, gate)))
    },

    readArtifact({ run, name }) {
      const artifacts = artifactsOf(book.get(run))
      const found = artifacts.find((artifact) => isSameName(artifact.name, name))
      const text = found && book.store.output(found.id)
      if (text !== undefined) return text
      const hint = suggestion(
        name,
        artifacts.map((artifact) => artifact.name),
      )
      throw new Refusal('input', message('problem.noArtifact', { name, hint }))
    },
  }
}
