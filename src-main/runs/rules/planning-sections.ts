// What a member who plans is told besides its contract, so that it spends no model call on finding it out.
import type { Catalogue } from '#shared/dsh.ts'
import { planToYaml } from '#shared/plan/export.ts'
import { contractOf, type Member } from '#shared/plan/plan.ts'
import { mayWrite } from '#shared/plan/staffing.ts'
import { constraintsOf } from '#shared/run/artifacts.ts'
import { isCaptains, plannedTasks, plannerOf } from '#shared/run/captain.ts'
import { acceptedHandIn, taskById } from '#shared/run/lookup.ts'
import { planOf } from '#shared/run/revision.ts'
import type { Run, Task } from '#shared/run/run.ts'
import type { Settings } from '#shared/settings.ts'
import type { Setup } from '#shared/setup.ts'
import { cut } from '#shared/text.ts'
import { addedBy } from './extensions.ts'
import { describeTeam, outlineOf } from './lasting-members.ts'
import { bullets, section } from './prose.ts'
import { questionsLeft } from './questions.ts'

const RESULT_LENGTH = 200
const MODELS_NAMED = 20

interface Survey {
  layout: string
  /** From the repository's manifests. */
  suggested: Setup
  catalogue: Catalogue
  roles: string[]
}

export function planningSections(run: Run, task: Task, survey: Survey, settings: Settings): string[] {
  const limits = [
    `You may ask ${questionsLeft(run, task, settings)} question(s).`,
    run.charter?.artifactsOnly &&
      'This run writes documents only: each task lists `artifacts`, and none has `inScope`.',
    ...Object.entries(run.charter?.quota ?? {}).map(
      ([measure, most]) => `In all, at most ${most} under \`${measure}\`.`,
    ),
  ]
  return [
    section('The repository', survey.layout),
    section('Its commands', describeCommands(run, survey.suggested)),
    ...(isCaptains(task) ? forCaptain(run, survey) : forPlanner(run, task)),
    section('Limits', bullets(limits.filter((limit) => typeof limit === 'string'))),
  ]
}

/** What a planner has added, for those who review its design and for its own repairs. */
export function describeAdded(run: Run, planner: Task): string {
  const tasks = addedBy(run, planner).map((id) => contractOf(taskById(run, id)))
  return tasks.length > 0 ? planToYaml({ tasks }).trim() : ''
}

function describeCommands({ setup }: Run, suggested: Setup): string {
  const describe = (key: string, approved: string[], found: string[]): string[] => {
    if (approved.length > 0) return [`${key}, which applies where you name none: ${JSON.stringify(approved)}`]
    return found.length > 0 ? [`${key}, going by its manifests: ${JSON.stringify(found)}`] : []
  }
  const lines = [
    ...describe('prepare', setup.prepare, suggested.prepare),
    ...describe('verify', setup.checks, suggested.checks),
  ]
  return bullets(lines) || 'None was found. Plan checks that the tasks themselves will make runnable.'
}

function forCaptain(run: Run, { catalogue, roles }: Survey): string[] {
  const plan = planOf(run)
  const { draft } = run.charter ?? {}
  const models = catalogue.models.slice(0, MODELS_NAMED).map(({ model, efforts }) => `${model} (${efforts.join(', ')})`)
  const choices = [
    `Roles that come with instructions: ${roles.join(', ')}`,
    `Models, with their efforts: ${models.join('; ')}`,
  ]
  const team = run.charter?.team
    ? section(
        'The team. It is fixed: leave `members` out, and give the tasks to these',
        describeTeam(run.members, run.charter.team),
      )
    : section('For the team', bullets(choices))
  const yamlOf = ({ tasks, members, ...rest }: typeof plan): string =>
    planToYaml({
      ...rest,
      goal: undefined,
      members: members.map((one) => outlineOf(run, one)),
      tasks: tasks.map((one) => ({ ...one, position: undefined })),
    }).trim()
  if (plan.tasks.length === 0) {
    const title = 'The template that the person chose. Fill in what its tasks lack; send only that, with no `goal`'
    return [team, section(title, draft && yamlOf(draft))]
  }
  return [
    team,
    section('The plan as it stands. Send only your changes to it, with no `goal`', yamlOf(plan)),
    section(
      'How far it is. A task that has ended cannot change, and one that has started keeps its dependencies',
      bullets(
        plannedTasks(run)
          .filter(({ state }) => state !== 'pending')
          .map(describeProgress),
      ),
    ),
  ]
}

function describeProgress(task: Task): string {
  const { summary } = (acceptedHandIn(task) ?? task.attempt?.handIns.at(-1))?.submission ?? {}
  return [`${task.id}: ${task.state}`, summary && cut(summary, RESULT_LENGTH)].filter(Boolean).join('. ')
}

function forPlanner(run: Run, task: Task): string[] {
  const describe = ({ name, role }: Member): string => `${name} (${role})`
  const constraints = constraintsOf(run, task.id).map(({ id, text }) => `${id}: ${text}`)
  return [
    section('Members who can change files', run.members.filter(mayWrite).map(describe).join(', ')),
    section('Constraints. Each must be in the `covers` of some task', bullets(constraints)),
    section(
      'The tasks that you have added. Send only your changes to them',
      describeAdded(run, plannerOf(run, task) ?? task),
    ),
  ]
}
