// Cuts a template's plan down to a smaller team, to fewer tasks, or to documents alone.
import { type Message, message } from '#shared/i18n/message.ts'
import { approvalAfter, plannersBefore } from '#shared/plan/approval.ts'
import { changeTasks, freeName } from '#shared/plan/edits.ts'
import { sortGraph } from '#shared/plan/graph.ts'
import type { Contract, Plan } from '#shared/plan/plan.ts'
import { asksForChanges, mayWrite } from '#shared/plan/staffing.ts'
import { judgesWork } from '#shared/run/rounds.ts'
import { entryOf, type Template } from './template.ts'

/** What waited for a task that goes waits for what that waited for. A review with nothing left to review goes too. */
export function leaveOut(plan: Plan, isOut: (task: Contract) => boolean): Plan {
  const bridges = new Map<string, string[]>()
  const links = new Map<string, Partial<Contract>>()
  for (const task of sortGraph(plan.tasks).order) {
    const dependsOn = [...new Set(task.dependsOn.flatMap((id) => bridges.get(id) ?? id))]
    const reviews = task.reviews.filter((id) => !bridges.has(id))
    if (isOut(task) || (task.reviews.length > 0 && reviews.length === 0)) bridges.set(task.id, dependsOn)
    else links.set(task.id, { dependsOn, reviews })
  }
  return changeTasks({ ...plan, tasks: plan.tasks.filter(({ id }) => links.has(id)) }, ({ id }) => links.get(id))
}

/**
 * The tasks of an absent role go to its first stand-in on the team. If the template lists stand-ins and none is there,
 * the role joins after all. If it lists none, the tasks are left out.
 */
export function withRoles(plan: Plan, roles: readonly string[], standIns: Template['standIns']): Plan {
  const team = new Set(roles)
  const takerOf = (role: string): string | undefined => {
    if (team.has(role)) return role
    const others = entryOf(standIns, role)
    const taker = others && (others.find((other) => team.has(other)) ?? role)
    if (taker) team.add(taker)
    return taker
  }
  const roleOf = ({ member, role }: Contract): string | undefined =>
    plan.members.find(({ name }) => name === member)?.role ?? role

  const handed = changeTasks(plan, (task) => {
    const role = roleOf(task)
    const taker = role && takerOf(role)
    return taker !== undefined && taker !== role && { member: undefined, role: taker }
  })
  const kept = leaveOut(handed, (task) => !team.has(roleOf(task) ?? roles[0] ?? ''))
  // Whoever plans needs someone to give the work to.
  const writers = plan.members.filter(mayWrite)
  const lacksWriter = kept.tasks.some(({ kind }) => kind === 'plan') && !writers.some(({ role }) => team.has(role))
  if (lacksWriter && writers[0]) team.add(writers[0].role)
  return { ...kept, members: plan.members.filter(({ role }) => team.has(role)) }
}

/** Nothing is built: a design adds no tasks, and a task that would change files describes the change instead. */
export function documentsOnly(plan: Plan, say: (text: Message) => string): Plan {
  const { tasks } = plan
  const awaitsBuilding = ({ id, kind, dependsOn, reviews }: Contract): boolean =>
    kind === 'approval'
      ? plannersBefore(tasks, id).length > 0
      : tasks.some(
          (one) =>
            one.kind === 'plan' &&
            reviews.includes(one.id) &&
            dependsOn.includes(approvalAfter(tasks, one.id)?.id ?? ''),
        )
  const taken = tasks.flatMap(({ artifacts = [] }) => artifacts.map((name) => name.replace(/\.md$/i, '')))
  const documentOf = ({ id }: Contract): string => {
    taken.push(
      freeName(
        id
          .match(/[\p{L}\p{N}]+/gu)
          ?.join('-')
          .slice(0, 60)
          .toUpperCase() ?? 'TASK',
        taken,
      ),
    )
    return `${taken.at(-1)}.md`
  }

  return changeTasks(leaveOut(plan, awaitsBuilding), (task) => {
    // A template that was saved from such a run has the note already.
    const noted = (note: Message): string =>
      [say(note), task.description?.replace(say(note), '').trim()].filter(Boolean).join('\n\n')
    const unscoped = { inScope: [], outOfScope: [], verify: [] }
    if (judgesWork(task)) {
      const kind = task.reviews.length > 0 ? 'review' : task.kind
      return { ...unscoped, kind, description: noted(message('templates.judgeDocuments')) }
    }
    if (task.kind !== 'plan' && !asksForChanges(task)) return false
    const artifacts = task.artifacts ?? [documentOf(task)]
    const kind = task.kind === 'requirements' ? task.kind : 'work'
    return { ...unscoped, kind, artifacts, description: noted(message('templates.describeOnly', { artifacts })) }
  })
}
