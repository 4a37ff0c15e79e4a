// The app's keys. The help overlay is drawn from this table, so it cannot fall behind.
import { type RefObject, useEffect, useEffectEvent } from 'react'
import { tinykeys } from 'tinykeys'
import { isComposing } from '../components/ime.ts'

interface Shortcut {
  place: 'anywhere' | 'run' | 'gates' | 'editor'
  /** In tinykeys' notation. Any one of them does it. */
  keys: string[]
  /** Goes on while the key is held down. */
  repeats?: boolean
}

const TABLE = {
  palette: { place: 'anywhere', keys: ['$mod+K'] },
  help: { place: 'anywhere', keys: ['[Shift]+?'] },
  nextPane: { place: 'anywhere', keys: ['F6'] },
  previousPane: { place: 'anywhere', keys: ['Shift+F6'] },
  inbox: { place: 'anywhere', keys: ['G I'] },
  newRun: { place: 'anywhere', keys: ['G N'] },
  settings: { place: 'anywhere', keys: ['G S'] },
  code: { place: 'anywhere', keys: ['G C'] },
  pause: { place: 'run', keys: ['Shift+P'] },
  firstGate: { place: 'run', keys: ['G A'] },
  message: { place: 'run', keys: ['M'] },
  editPlan: { place: 'run', keys: ['E'] },
  closePanel: { place: 'run', keys: ['Escape'] },
  nextGate: { place: 'gates', keys: ['J', 'ArrowDown'], repeats: true },
  previousGate: { place: 'gates', keys: ['K', 'ArrowUp'], repeats: true },
  answer: { place: 'gates', keys: ['[Shift]+([1-9])'] },
  openGate: { place: 'gates', keys: ['O'] },
  addTask: { place: 'editor', keys: ['T'] },
  duplicate: { place: 'editor', keys: ['$mod+D'] },
  removeSelection: { place: 'editor', keys: ['Delete', 'Backspace'] },
  selectAll: { place: 'editor', keys: ['$mod+A'] },
  deselect: { place: 'editor', keys: ['Escape'] },
  tidy: { place: 'editor', keys: ['L'] },
  undo: { place: 'editor', keys: ['$mod+Z'], repeats: true },
  redo: { place: 'editor', keys: ['$mod+Shift+Z', '$mod+Y'], repeats: true },
  submitPlan: { place: 'editor', keys: ['$mod+Enter'] },
} satisfies Record<string, Shortcut>

export type ShortcutName = keyof typeof TABLE
export const SHORTCUTS: Record<ShortcutName, Shortcut> = TABLE
export const SHORTCUT_NAMES = Object.keys(TABLE) as ShortcutName[]

const TEXT_FIELD = 'input, textarea, select, [contenteditable]'
const WORKS_IN_FIELDS = new Set(['Escape', 'F6'])
export const OVERLAY = '[role=dialog], [role=alertdialog], [role=menu]'

/** Whether the person is typing, or is in a dialog or a menu. */
export function ownsKeyboard(element: Element | null): boolean {
  return Boolean(element?.closest(`${TEXT_FIELD}, ${OVERLAY}`))
}

function isNotForUs(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || isComposing(event)) return true
  const target = event.target instanceof Element ? event.target : null
  if (event.ctrlKey || event.metaKey || WORKS_IN_FIELDS.has(event.key)) return Boolean(target?.closest(OVERLAY))
  // A box of output scrolls by the arrow keys.
  return ownsKeyboard(target) || (event.key.startsWith('Arrow') && Boolean(target?.matches('pre')))
}

/** With `within`, only while the focus is in that element. */
export function useShortcut(
  name: ShortcutName,
  handle: (event: KeyboardEvent) => void,
  within?: RefObject<HTMLElement | null>,
): void {
  const onPress = useEffectEvent((event: KeyboardEvent) => {
    event.preventDefault()
    if (!event.repeat || SHORTCUTS[name].repeats) handle(event)
  })
  useEffect(() => {
    const bindings = SHORTCUTS[name].keys.map((keys) => [keys, (event: KeyboardEvent) => onPress(event)] as const)
    return tinykeys(within?.current ?? window, Object.fromEntries(bindings), { ignore: isNotForUs })
  }, [name, within])
}
