// Every change of the plan comes through here: the person's, their undoing, and those of others.
import { dequal } from 'dequal'
import { byName, itemAt, type Site, valueAt } from '#shared/plan/fields.ts'
import { type Difference, differencesBetween, isSame, mergePlans, takeFrom } from '#shared/plan/merge.ts'
import { planOf } from '#shared/run/revision.ts'
import type { Run } from '#shared/run/run.ts'
import { spotsFor } from './places.ts'
import { type Base, editor, type EditorState, type Selection, type Sheet, update } from './store.ts'

const MOST_STEPS = 200
const TYPING_PAUSE_MS = 1000

let lastEdit: { burst?: string; at: number } | undefined

function sheetOf({ plan, base, direction, spots }: Sheet): Sheet {
  return { plan, base, direction, spots }
}

/** Sets the state, and mends whatever the new plan has left pointing at nothing. */
function settle(changes: Partial<EditorState>): void {
  const state = { ...editor(), ...changes }
  update({ ...changes, spots: spotsFor(state), selection: stillThere(state), conflicts: stillOpen(state) })
}

function stillThere({ plan, selection }: EditorState): Selection {
  const present = byName(plan.tasks)
  const { tasks, link, member } = selection
  const kept: Selection = {
    tasks: tasks.intersection(present),
    link: link && present.get(link.to)?.dependsOn.includes(link.from) ? link : undefined,
    member: plan.members.find(({ name }) => name === member)?.name,
  }
  return kept.tasks.size === tasks.size && kept.link === link && kept.member === member ? selection : kept
}

function stillOpen({ plan, base, conflicts }: EditorState): Site[] {
  if (!base || conflicts.length === 0) return conflicts
  return conflicts.filter((site, index) => {
    if (conflicts.findIndex((other) => dequal(other, site)) < index) return false
    const sides = [plan, base.plan].filter((side) => itemAt(side, site)).length
    if (site.key === undefined) return sides === 1
    return sides === 2 && !isSame(valueAt(plan, site), valueAt(base.plan, site))
  })
}

/** One step to undo. Edits of the same `burst` that follow without a pause, such as typing, are one step. */
export function edit(changes: Partial<EditorState>, burst?: string): void {
  const state = editor()
  const isUnchanged = Object.entries(changes).every(([key, value]) => dequal(value, state[key as keyof EditorState]))
  if (isUnchanged) return
  const at = performance.now()
  const goesOn = burst !== undefined && lastEdit?.burst === burst && at - lastEdit.at < TYPING_PAUSE_MS
  lastEdit = { burst, at }
  settle({ ...changes, past: goesOn ? state.past : [...state.past.slice(1 - MOST_STEPS), sheetOf(state)], future: [] })
}

export function undo(): void {
  const state = editor()
  travel(state.past.at(-1), { past: state.past.slice(0, -1), future: [...state.future, sheetOf(state)] })
}

export function redo(): void {
  const state = editor()
  travel(state.future.at(-1), { past: [...state.past, sheetOf(state)], future: state.future.slice(0, -1) })
}

/** An older sheet is first brought up to the present base, so that undoing never takes back the work of others. */
function travel(sheet: Sheet | undefined, history: Pick<EditorState, 'past' | 'future'>): void {
  if (!sheet) return
  lastEdit = undefined
  const { base } = editor()
  settle({ ...sheet, ...history, ...(base && rebased(sheet, base)) })
}

function rebased(sheet: Sheet, base: Base): Partial<EditorState> {
  if (!sheet.base || sheet.base.planRevision === base.planRevision) return {}
  const { plan, conflicts, renamed } = mergePlans(sheet.base.plan, sheet.plan, base.plan)
  const { selection, conflicts: earlier } = editor()
  const idOf = (id: string): string => renamed.get(id) ?? id
  return {
    plan,
    base,
    conflicts: [...earlier, ...conflicts],
    spots: new Map([...sheet.spots].map(([id, spot]) => [idOf(id), spot])),
    selection: { ...selection, tasks: new Set([...selection.tasks].map(idOf)) },
  }
}

export function baseOf(run: Run): Base {
  return { plan: planOf(run), planRevision: run.planRevision }
}

/** Merges in whatever the engine or another editor has done to the run's plan. */
export function followRun(run: Run): void {
  const state = editor()
  // While this edit is being saved, the revision that arrives is likely its own.
  if (!state.base || run.planRevision <= state.base.planRevision || state.busy === 'submit') return update({ run })
  const base = baseOf(run)
  const merged = rebased(state, base)
  const incoming = worthTelling(differencesBetween(state.base.plan, base.plan), merged.conflicts ?? [])
  settle({ ...merged, run, incoming: [...state.incoming, ...incoming] })
}

/** Conflicts are told apart, and a card that has moved tells its own story. */
function worthTelling(differences: Difference[], conflicts: Site[]): Difference[] {
  return differences.flatMap((difference) => {
    const contested = conflicts.filter(({ part, name }) => part === difference.part && name === difference.name)
    if (contested.some(({ key }) => key === undefined)) return []
    const keys = difference.keys.filter((key) => key !== 'position' && !contested.some((site) => site.key === key))
    return difference.change === 'changed' && keys.length === 0 ? [] : { ...difference, keys }
  })
}

export function resolveConflicts(sites: Site[], side: 'mine' | 'theirs'): void {
  const { plan, base, conflicts } = editor()
  if (side === 'theirs' && base)
    edit({ plan: sites.reduce((settled, site) => takeFrom(base.plan, settled, site), plan) })
  update({ conflicts: conflicts.filter((site) => !sites.includes(site)) })
}
