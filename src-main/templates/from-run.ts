// A run as a template file: the plan that it started with, without what the engine and its designs added on the way.
import { isDeepStrictEqual } from 'node:util'
import { stringify } from 'yaml'
import { message } from '#shared/i18n/message.ts'
import { approvalAfter } from '#shared/plan/approval.ts'
import { planToYaml } from '#shared/plan/export.ts'
import { type Contract, contractOf } from '#shared/plan/plan.ts'
import { Refusal } from '#shared/problem.ts'
import { isSameName } from '#shared/run/artifacts.ts'
import { phasesOf } from '#shared/run/phases.ts'
import type { Run } from '#shared/run/run.ts'
import { addedBy } from '../runs/rules/extensions.ts'

export function templateFrom(run: Run): string {
  const tasks = writtenTasks(run)
  if (tasks.length === 0) throw new Refusal('input', message('templates.noPlanYet'))
  const { artifactRules, quota, artifactsOnly, phases } = run.charter ?? {}
  const owed = tasks.flatMap(({ artifacts = [] }) => artifacts)
  const extras = {
    phases: phases && phasesOf(run).map(({ name }) => name),
    artifactRules: artifactRules?.filter(({ name }) => owed.some((other) => isSameName(name, other))),
    quota,
    artifactsOnly: artifactsOnly || undefined,
  }
  const plan = { goal: run.goal, prepare: unlessInherited(run.prepare, run.setup.prepare), members: run.members, tasks }
  const hasExtras = Object.values(extras).some((value) => value !== undefined)
  return planToYaml(plan) + (hasExtras ? stringify(extras) : '')
}

/** The next repository has a set-up of its own. */
function unlessInherited(commands: string[], ofSetup: string[]): string[] {
  return isDeepStrictEqual(commands, ofSetup) ? [] : commands
}

function writtenTasks(run: Run): Contract[] {
  const planners = run.tasks.filter(({ kind, derived }) => kind === 'plan' && !derived)
  const addedByWhom = new Map(planners.flatMap((planner) => addedBy(run, planner).map((id) => [id, planner.id])))
  const origins = new Map(run.tasks.map(({ id, derived }) => [id, derived ? derived.from : id]))
  const written = (ids: string[], insteadOfAdded: (planner: string) => string | undefined): string[] => {
    const standing = ids
      .flatMap((id) => origins.get(id) ?? [])
      .flatMap((id) => {
        const planner = addedByWhom.get(id)
        return (planner === undefined ? id : insteadOfAdded(planner)) ?? []
      })
    return [...new Set(standing)]
  }
  return run.tasks
    .filter(({ id, derived }) => !derived && !addedByWhom.has(id))
    .map((task) => ({
      ...contractOf(task),
      member: run.members.find(({ name }) => name === task.member)?.name,
      role: run.members.find(({ role }) => role === task.role)?.role,
      dependsOn: written(task.dependsOn, (planner) => approvalAfter(run.tasks, planner)?.id),
      reviews: written(task.reviews, (planner) => planner),
      verify: unlessInherited(task.verify, run.setup.checks),
      covers: undefined,
    }))
}
