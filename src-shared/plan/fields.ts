// Every key of a plan, in the order that people read them. The editor's forms and tables, the merge, the export and
// the JSON Schema all come from here, so a new key is one line, and a label under `editor.field` in each language.
import type { Contract, Member, Plan } from './plan.ts'

export type FieldType =
  /** What others refer to its owner by. */
  | 'name'
  | 'line'
  | 'text'
  | 'texts'
  /** Commands or paths. */
  | 'code'
  | 'switch'
  | 'kind'
  | 'role'
  | 'teamMember'
  | 'teamRole'
  /** A set of task ids. */
  | 'tasks'
  | 'provider'
  | 'model'
  | 'effort'
  /** A provider, a model and an effort as one value. */
  | 'route'
  | 'position'

export interface Field {
  type: FieldType
  /** For the JSON Schema. */
  about: string
  /** The least width of its column, in pixels. Without one, tables leave it out. */
  column?: number
}

type FieldsOf<Owner> = { [Key in keyof Owner]?: Field }

export const FIELDS = {
  plan: {
    goal: { type: 'text', about: 'What the run is for.' },
    prepare: { type: 'code', about: 'Commands that ready a lane before a task or a check uses it.' },
  } satisfies FieldsOf<Plan>,
  members: {
    name: { type: 'name', column: 120, about: 'Unique in the plan, whatever its case.' },
    role: {
      type: 'role',
      column: 130,
      about: 'Any word. A reviewer, sec or auditor only reads, unless told to build.',
    },
    provider: { type: 'provider', about: 'A provider that DSH knows.' },
    model: { type: 'model', column: 220, about: 'Absent: the default in Settings, or else that of DSH.' },
    effort: { type: 'effort', column: 110, about: 'A reasoning effort that the model offers.' },
    fallback: { type: 'route', about: 'A model, or a route, to go on with when its provider is down or overloaded.' },
    instructions: { type: 'text', column: 260, about: 'Told to the member with every task.' },
    tools: { type: 'code', about: 'The only tools of DSH that it may have. Absent: those that its task needs.' },
    keepContext: { type: 'switch', column: 110, about: 'Continues one session instead of starting each task afresh.' },
  } satisfies FieldsOf<Member>,
  tasks: {
    id: { type: 'name', column: 100, about: 'Unique in the plan.' },
    title: { type: 'line', column: 230, about: 'One line.' },
    kind: { type: 'kind', column: 140, about: 'Decides which other keys are needed. Absent: work.' },
    member: { type: 'teamMember', column: 115, about: 'Who does it. Absent: any free member that suits.' },
    role: { type: 'teamRole', column: 110, about: 'Any member of this role may do it.' },
    dependsOn: { type: 'tasks', column: 150, about: 'The ids of the tasks that must end first.' },
    reviews: { type: 'tasks', about: 'For a review or verification: the ids of the tasks that it judges.' },
    objective: { type: 'text', about: 'What must be true when it is done.' },
    description: { type: 'text', about: 'Free text for the member.' },
    acceptance: { type: 'texts', about: 'The criteria that the work is held to.' },
    inScope: { type: 'code', column: 150, about: 'Globs, files or folders that it may change. Absent: all.' },
    outOfScope: { type: 'code', about: 'Globs, files or folders that it must not change.' },
    verify: { type: 'code', column: 150, about: 'Shell commands that must pass before the work lands.' },
    needsAcceptance: { type: 'switch', about: 'Once its checks pass, it waits for a person before it lands.' },
    phase: { type: 'line', about: 'A label that groups it with others on the phase bar.' },
    artifacts: { type: 'code', about: 'Documents that it must write, such as SPEC.md. They are kept with the run.' },
    covers: { type: 'code', about: 'The ids of the constraints that it meets, such as C1.' },
    position: { type: 'position', about: 'Where a person put it on the canvas.' },
  } satisfies FieldsOf<Contract>,
}

export type Part = keyof typeof FIELDS
export type ListName = Exclude<Part, 'plan'>
export type FieldKey = { [Name in Part]: keyof (typeof FIELDS)[Name] }[Part]

/** The plan itself, a member or a task, seen as values by key. It may hold keys that are not in the table. */
export type Item = Readonly<Record<string, unknown>>

/** A place in a plan that stays true when lists change. `name` is empty for the plan itself. No `key`: the whole item. */
export interface Site {
  part: Part
  name: string
  key?: string
}

export function fieldsOf(part: Part): [FieldKey, Field][] {
  return Object.entries(FIELDS[part]) as [FieldKey, Field][]
}

export function fieldAt(part: Part, key: string): Field | undefined {
  return fieldsOf(part).find(([known]) => known === key)?.[1]
}

/** The table's keys, then any others that the items hold. */
export function keysOf(part: Part, ...items: Item[]): string[] {
  const keys = new Set([FIELDS[part], ...items].flatMap((item) => Object.keys(item)))
  return [...keys].filter((key) => part !== 'plan' || (key !== 'members' && key !== 'tasks'))
}

export function asItem(owner: Plan | Member | Contract): Item {
  return owner as unknown as Item
}

export function nameOf(owner: Member | Contract): string {
  return 'id' in owner ? owner.id : owner.name
}

const indexes = new WeakMap<object, Map<string, unknown>>()

/** Members by name, or tasks by id. Worked out once for each list. */
export function byName<Owner extends Member | Contract>(list: readonly Owner[]): ReadonlyMap<string, Owner> {
  const index = indexes.get(list) ?? new Map(list.map((owner) => [nameOf(owner), owner]))
  indexes.set(list, index)
  return index as Map<string, Owner>
}

export function itemAt(plan: Plan, { part, name }: Site): Item | undefined {
  const owner = part === 'plan' ? plan : byName<Member | Contract>(plan[part]).get(name)
  return owner && asItem(owner)
}

export function valueAt(plan: Plan, site: Site): unknown {
  const item = itemAt(plan, site)
  return site.key === undefined ? item : item?.[site.key]
}

/** Says the same as leaving the key out. */
export function isBlank(value: unknown): boolean {
  return value === undefined || value === false || value === '' || (Array.isArray(value) && value.length === 0)
}
