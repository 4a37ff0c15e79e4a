// What a person can do to the plan. The canvas, the tables, the side panel and the keys all end up here.
import * as edits from '#shared/plan/edits.ts'
import { asItem, byName, nameOf, type Site } from '#shared/plan/fields.ts'
import type { Contract, Plan, Position } from '#shared/plan/plan.ts'
import { SHAPE } from '#shared/run/contract-change.ts'
import { lockOf } from '#shared/run/revision.ts'
import type { Places } from '../../run/graph/arrange.ts'
import { notify } from '../../state/commands.ts'
import { goTo, showTasks } from './attention.ts'
import { edit } from './history.ts'
import { isLocked, isWiringLocked, sparingEnded, taskIn } from './locks.ts'
import { editor, NOTHING } from './store.ts'

export function setField(site: Required<Site>, value: unknown): void {
  const { plan } = editor()
  const values = { [site.key]: value }
  const changed =
    site.part === 'tasks' ? edits.withTerms(plan, site.name, values) : edits.withValues(plan, site, values)
  edit({ plan: changed })
}

/** As `setField`, for a value that changes with each key. */
export function typeInto(site: Required<Site>, value: unknown): void {
  edit({ plan: edits.withValues(editor().plan, site, { [site.key]: value }) }, JSON.stringify(site))
}

export function rename({ part, name }: Site, to: string): void {
  const { plan, run, spots, selection } = editor()
  if (part === 'members') {
    const member = selection.member === name ? to : selection.member
    return edit({
      plan: sparingEnded(run, plan, edits.renameMember(plan, name, to)),
      selection: { ...selection, member },
    })
  }
  const idOf = (id: string): string => (id === name ? to : id)
  edit({
    plan: edits.renameTask(plan, name, to),
    spots: new Map([...spots].filter(([id]) => id !== to).map(([id, spot]) => [idOf(id), spot])),
    selection: { ...selection, tasks: new Set([...selection.tasks].map(idOf)) },
  })
}

/** Gives the new tasks' ids. A place that a removed task had under the same id is forgotten. */
function append(plan: Plan): string[] {
  const { plan: before, spots } = editor()
  edit({ plan, spots: new Map([...spots].filter(([id]) => byName(before.tasks).has(id))) })
  return plan.tasks.slice(before.tasks.length).map(nameOf)
}

/** With `before`, that task will wait for the new one. */
export function addTask(terms: Partial<Contract> = {}, before?: string): void {
  const { plan, base } = editor()
  const id = edits.freeName('task-1', [...plan.tasks, ...(base?.plan.tasks ?? [])].map(nameOf))
  const added = edits.insert(plan, edits.completePlan({ tasks: [{ ...terms, id }] }))
  append(before === undefined ? added : edits.addLink(added, { from: id, to: before }))
  goTo({ part: 'tasks', name: id })
}

export function addTaskAfterSelection(): void {
  addTask({ dependsOn: [...editor().selection.tasks] })
}

export function addMember(): void {
  const { plan } = editor()
  const name = edits.freeName('member-1', plan.members.map(nameOf))
  edit({ plan: edits.insert(plan, edits.completePlan({ members: [{ name }] })) })
  goTo({ part: 'members', name })
}

export function removeMember(name: string): void {
  const { plan, run } = editor()
  edit({ plan: sparingEnded(run, plan, edits.removeMember(plan, name)) })
}

export function removeTasks(ids: ReadonlySet<string>): void {
  const { plan, run } = editor()
  const removable = [...ids].filter((name) => !isLocked(run, { part: 'tasks', name }))
  if (removable.length < ids.size) notify('editor.startedStay')
  edit({ plan: edits.removeTasks(plan, new Set(removable)) })
}

export function removeSelection(): void {
  const { plan, run, selection } = editor()
  const { tasks, link, member } = selection
  if (tasks.size > 0) removeTasks(tasks)
  else if (member !== undefined) removeMember(member)
  else if (link && !isWiringLocked(run, link.to)) edit({ plan: edits.removeLink(plan, link) })
}

/** No member: whoever is free. */
export function assign(ids: ReadonlySet<string>, member: string | undefined): void {
  const { plan, run } = editor()
  const assigned = edits.changeTasks(plan, ({ id }) => ids.has(id) && { member, role: undefined })
  edit({ plan: sparingEnded(run, plan, assigned) })
}

export type LinkRefusal = { reason: 'started' | 'exists' } | { reason: 'cycle'; cycle: string[] }

export function whyNotLink(link: edits.Link, replaced?: edits.Link): LinkRefusal | undefined {
  const { run, plan: whole } = editor()
  const plan = replaced ? edits.removeLink(whole, replaced) : whole
  const cycle = edits.cycleThrough(plan, link)
  if (cycle) return { reason: 'cycle', cycle }
  if (byName(plan.tasks).get(link.to)?.dependsOn.includes(link.from)) return { reason: 'exists' }
  return isWiringLocked(run, link.to) ? { reason: 'started' } : undefined
}

export function connect(link: edits.Link, replaced?: edits.Link): void {
  const { plan, selection } = editor()
  if (replaced?.from === link.from && replaced.to === link.to) return
  edit({
    plan: edits.addLink(replaced ? edits.removeLink(plan, replaced) : plan, link),
    selection: replaced && selection.link ? { ...NOTHING, link } : selection,
  })
}

export function place(places: Places, burst?: string): void {
  const whole = ({ x, y }: Position): Position => ({ x: Math.round(x), y: Math.round(y) })
  const plan = edits.changeTasks(editor().plan, ({ id }) => {
    const position = places.get(id)
    return position && { position: whole(position) }
  })
  edit({ plan }, burst)
}

export function selectedExcerpt(): Pick<Plan, 'members' | 'tasks'> {
  return edits.excerpt(editor().plan, editor().selection.tasks)
}

/** The copies find free places of their own, rather than cover the originals. */
export function paste({ members, tasks }: Pick<Plan, 'members' | 'tasks'>): void {
  if (tasks.length === 0) return
  const unplaced = tasks.map((task) => ({ ...task, position: undefined }))
  showTasks(append(edits.insert(editor().plan, { members, tasks: unplaced })))
}

export function duplicateSelection(): void {
  paste(selectedExcerpt())
}

/** A task started or ended under the edit. Puts back just what may no longer change. */
function putBackIn(plan: Plan, id: string): Plan {
  const { base, run } = editor()
  const [theirs, mine] = [base?.plan, plan].map((side) => side && byName(side.tasks).get(id))
  if (!theirs) return plan
  if (!mine) return edits.withItem(plan, 'tasks', id, asItem(theirs))
  const restored =
    lockOf(taskIn(run, id)) === 'all'
      ? { ...theirs, position: mine.position }
      : { ...mine, ...Object.fromEntries(SHAPE.map((key) => [key, theirs[key]])) }
  return edits.withItem(plan, 'tasks', id, asItem(restored))
}

export function putBack(id: string): void {
  edit({ plan: putBackIn(editor().plan, id) })
}

/** Saves an edit that came too late, as a new task after the one that it was meant for. */
export function keepAsFollowUp(id: string): void {
  const { plan } = editor()
  const { tasks } = edits.excerpt(plan, new Set([id]))
  const followUps = tasks.map((task) => ({
    ...task,
    id: edits.freeName(id, plan.tasks.map(nameOf)),
    dependsOn: [...task.dependsOn, id],
    position: undefined,
  }))
  showTasks(append(edits.insert(putBackIn(plan, id), { members: [], tasks: followUps })))
}
