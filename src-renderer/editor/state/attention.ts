// What is selected, and where the keyboard is.
import { flushSync } from 'react-dom'
import type { Part, Site } from '#shared/plan/fields.ts'
import { editor, NOTHING, type Selection, update } from './store.ts'

export const PANEL_ID = 'editor-panel'

export function select(selection: Partial<Selection>): void {
  update({ selection: { ...NOTHING, ...selection } })
}

export function showTasks(tasks: string[]): void {
  const { view } = editor()
  update({ selection: { tasks: new Set(tasks) }, spotlight: { tasks }, view: view === 'members' ? 'graph' : view })
}

/** The element id of a field in the side panel, or of the goal. */
export function fieldId(part: Part, key: string): string {
  return `field-${part}-${key}`
}

/** Opens a task, a member or the plan in the side panel, with the keyboard in one of its fields. */
export function goTo({ part, name, key }: Site): void {
  flushSync(() => {
    if (part === 'tasks') showTasks([name])
    else if (part === 'members') select({ member: name })
    else update({ selection: NOTHING, view: key === 'members' ? 'members' : 'graph' })
  })
  const field = document.getElementById(fieldId(part, key ?? (part === 'tasks' ? 'title' : 'name')))
  const target = field?.matches(':enabled') ? field : document.getElementById(PANEL_ID)
  target?.focus()
}
