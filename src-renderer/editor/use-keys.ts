// The editor's keys, and the system's clipboard.
import { useEffect } from 'react'
import { planToYaml } from '#shared/plan/export.ts'
import { Refusal } from '#shared/problem.ts'
import { ownsKeyboard, useShortcut } from '../state/shortcuts.ts'
import { cardId } from './canvas/elements.ts'
import { readForEditing } from './read-plan.ts'
import { PANEL_ID, select } from './state/attention.ts'
import { addTaskAfterSelection, duplicateSelection, paste, removeSelection, selectedExcerpt } from './state/commands.ts'
import { layOut, submit } from './state/errands.ts'
import { redo, undo } from './state/history.ts'
import { editor, update } from './state/store.ts'

export function useEditorKeys(): void {
  useShortcut('addTask', addTaskAfterSelection)
  useShortcut('duplicate', duplicateSelection)
  useShortcut('tidy', () => layOut(false))
  useShortcut('undo', () => afterCommitting(undo))
  useShortcut('redo', redo)
  useShortcut('submitPlan', () => afterCommitting(submit))
  useShortcut('deselect', stepOut)
  useEffect(() => {
    const listening = new AbortController()
    const { signal } = listening
    document.addEventListener('copy', copy, { signal })
    document.addEventListener('cut', (event) => copy(event) && removeSelection(), { signal })
    document.addEventListener('paste', pasteText, { signal })
    return () => listening.abort()
  }, [])
}

/** A name that is still being typed is not yet in the plan. */
function afterCommitting(act: () => void): void {
  document.querySelector<HTMLElement>('[data-uncommitted]')?.blur()
  act()
}

/** From the side panel back to the card, and from there to no selection. */
function stepOut(): void {
  const [task] = editor().selection.tasks
  const card = task === undefined ? undefined : document.getElementById(cardId(task))?.parentElement
  if (card && document.activeElement?.closest(`#${PANEL_ID}`)) card.focus({ preventScroll: true })
  else select({})
}

/** Tasks travel as YAML, so they can be pasted into another plan, or into a plan file. */
function copy(event: ClipboardEvent): boolean {
  const isText = ownsKeyboard(document.activeElement) || getSelection()?.toString() !== ''
  if (isText || editor().selection.tasks.size === 0) return false
  event.preventDefault()
  event.clipboardData?.setData('text/plain', planToYaml(selectedExcerpt()))
  return true
}

function pasteText(event: ClipboardEvent): void {
  if (ownsKeyboard(document.activeElement)) return
  event.preventDefault()
  try {
    const { plan, leftOut } = readForEditing(event.clipboardData?.getData('text/plain') ?? '')
    paste(plan)
    if (leftOut.length > 0) update({ leftOut })
  } catch (error) {
    update({ refusal: Refusal.from(error) })
  }
}
