// Changes to a plan that keep its references whole. What an edit does not touch stays the same object.
import { checkPlan } from './check.ts'
import { byName, type Item, type ListName, nameOf, type Site } from './fields.ts'
import { type Contract, type Member, type Plan, PLAN_LIMITS } from './plan.ts'

export interface Link {
  from: string
  /** The task that waits. */
  to: string
}

/** The engine's reader fills in the defaults, so they are stated nowhere else. */
export function completePlan(written: object): Plan {
  return checkPlan(written).plan
}

/** `wanted` if it is free, or else the same with the next free number at its end. Case makes no difference. */
export function freeName(wanted: string, taken: Iterable<string>): string {
  const used = new Set([...taken].map((name) => name.toLowerCase()))
  const stem = wanted.replace(/-\d+$/, '').slice(0, PLAN_LIMITS.nameLength - 6)
  let name = wanted
  for (let count = 2; used.has(name.toLowerCase()); count++) name = `${stem}-${count}`
  return name
}

export function changeTasks(plan: Plan, change: (task: Contract) => Partial<Contract> | false | undefined): Plan {
  const tasks = plan.tasks.map((task) => {
    const changes = change(task)
    return changes ? { ...task, ...changes } : task
  })
  return { ...plan, tasks }
}

/** Replaces an item, adds it at the end, or with `undefined` removes it. References are left as they are. */
export function withItem(plan: Plan, part: ListName, name: string, item: Item | undefined): Plan {
  const list: readonly (Member | Contract)[] = plan[part]
  const index = list.findIndex((owner) => nameOf(owner) === name)
  return { ...plan, [part]: (list as unknown[]).toSpliced(index < 0 ? list.length : index, 1, ...(item ? [item] : [])) }
}

export function withValues(plan: Plan, { part, name }: Site, values: Item): Plan {
  if (part === 'plan') return { ...plan, ...values }
  const owner = byName<Member | Contract>(plan[part]).get(name)
  return owner ? withItem(plan, part, name, { ...owner, ...values }) : plan
}

/** As `withValues`, and keeps true that only a review or verification reviews, and that it waits for what it reviews. */
export function withTerms(plan: Plan, id: string, terms: Partial<Contract>): Plan {
  return changeTasks(plan, (task) => {
    if (task.id !== id) return false
    const { dependsOn, reviews } = { ...task, ...terms }
    if (terms.reviews) return { ...terms, dependsOn: [...new Set([...dependsOn, ...reviews])] }
    if (terms.kind && terms.kind !== 'review' && terms.kind !== 'verification') return { ...terms, reviews: [] }
    return terms.dependsOn ? { ...terms, reviews: reviews.filter((other) => dependsOn.includes(other)) } : terms
  })
}

function redirect(task: Contract, idsFor: (id: string) => string | []): Pick<Contract, 'dependsOn' | 'reviews'> {
  return {
    dependsOn: [...new Set(task.dependsOn.flatMap(idsFor))],
    reviews: [...new Set(task.reviews.flatMap(idsFor))],
  }
}

export function renameTask(plan: Plan, from: string, to: string): Plan {
  const rename = (id: string): string => (id === from ? to : id)
  return changeTasks(
    plan,
    (task) => (task.id === from || task.dependsOn.includes(from)) && { id: rename(task.id), ...redirect(task, rename) },
  )
}

export function removeTasks(plan: Plan, ids: ReadonlySet<string>): Plan {
  return changeTasks(
    { ...plan, tasks: plan.tasks.filter(({ id }) => !ids.has(id)) },
    (task) => task.dependsOn.some((id) => ids.has(id)) && redirect(task, (id) => (ids.has(id) ? [] : id)),
  )
}

export function renameMember(plan: Plan, from: string, to: string): Plan {
  const renamed = withValues(plan, { part: 'members', name: from }, { name: to })
  return changeTasks(renamed, (task) => task.member === from && { member: to })
}

/** Its tasks go to whoever is free. */
export function removeMember(plan: Plan, name: string): Plan {
  return changeTasks(
    withItem(plan, 'members', name, undefined),
    (task) => task.member === name && { member: undefined },
  )
}

/** A review that reviews nothing yet takes its first dependency for its subject. */
export function addLink(plan: Plan, { from, to }: Link): Plan {
  const task = byName(plan.tasks).get(to)
  if (!task || task.dependsOn.includes(from)) return plan
  const isSubject =
    task.kind === 'review' && task.reviews.length === 0 && byName(plan.tasks).get(from)?.kind !== 'review'
  return withTerms(plan, to, isSubject ? { reviews: [from] } : { dependsOn: [...task.dependsOn, from] })
}

export function removeLink(plan: Plan, { from, to }: Link): Plan {
  const dependsOn = byName(plan.tasks).get(to)?.dependsOn ?? []
  return withTerms(plan, to, { dependsOn: dependsOn.filter((id) => id !== from) })
}

/** The shortest cycle that the link would close: the ids from `to` along to `from`. */
export function cycleThrough(plan: Plan, { from, to }: Link): string[] | undefined {
  const tasks = byName(plan.tasks)
  const nextOf = new Map<string, string | undefined>([[from, undefined]])
  for (const id of nextOf.keys()) {
    for (const earlier of tasks.get(id)?.dependsOn ?? []) if (!nextOf.has(earlier)) nextOf.set(earlier, id)
  }
  if (!nextOf.has(to)) return undefined
  const cycle: string[] = []
  for (let id: string | undefined = to; id !== undefined; id = nextOf.get(id)) cycle.push(id)
  return cycle
}

/** These tasks, with the members that they name. */
export function excerpt(plan: Plan, ids: ReadonlySet<string>): Pick<Plan, 'members' | 'tasks'> {
  const tasks = plan.tasks.filter(({ id }) => ids.has(id))
  return { members: plan.members.filter(({ name }) => tasks.some(({ member }) => member === name)), tasks }
}

/** Adds copies under free ids. Links among them follow the copies; links to tasks that are not here are dropped. */
export function insert(plan: Plan, { members, tasks }: Pick<Plan, 'members' | 'tasks'>): Plan {
  const present = byName(plan.tasks)
  const taken = [...present.keys()]
  const copies = tasks.map((task) => {
    const id = freeName(task.id, taken)
    taken.push(id)
    return { task, id }
  })
  const newIds = new Map(copies.map(({ task, id }) => [task.id, id]))
  const idFor = (id: string): string | [] => newIds.get(id) ?? (present.has(id) ? id : [])
  return {
    ...plan,
    members: [...plan.members, ...members.filter(({ name }) => !byName(plan.members).has(name))],
    tasks: [...plan.tasks, ...copies.map(({ task, id }) => ({ ...task, id, ...redirect(task, idFor) }))],
  }
}

/** Names are how everything here tells items apart, so a repeat in a file gets a number. */
export function withUniqueNames(plan: Plan): Plan {
  const distinct = <Owner extends Member | Contract>(list: Owner[], key: keyof Owner): Owner[] => {
    const taken = list.map(nameOf)
    return list.map((owner, index) => {
      if (taken.indexOf(nameOf(owner)) === index) return owner
      const name = freeName(nameOf(owner), taken)
      taken.push(name)
      return { ...owner, [key]: name }
    })
  }
  return { ...plan, members: distinct(plan.members, 'name'), tasks: distinct(plan.tasks, 'id') }
}
