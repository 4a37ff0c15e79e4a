// Where the keyboard is: never nowhere, and never more than a few keys from any pane.
import { useLocation } from '../state/navigation.ts'
import { OVERLAY, ownsKeyboard } from '../state/shortcuts.ts'

/** One that fills another stands in for it. */
const PANES = '[data-pane]:not(:has(> [data-pane]))'
/** Where the focus goes when what had it is removed. `data-catches-focus` keeps it nearer than its pane would. */
const CATCHERS = `[data-catches-focus], ${PANES}, ${OVERLAY}`

export function focusScreen(): void {
  document.querySelector<HTMLElement>(`:is(main, main > *)${PANES}`)?.focus({ preventScroll: true })
}

export function followFocus(): void {
  // Panes are given the focus by code, which browsers outline until the first click. `styles.css` goes by this instead.
  const noteInput = ({ type }: Event): void =>
    void document.documentElement.toggleAttribute('data-keyboard', type === 'keydown')
  document.addEventListener('keydown', noteInput, { capture: true })
  document.addEventListener('pointerdown', noteInput, { capture: true })

  /** What had the focus last, and everything around it, innermost first. */
  let around: HTMLElement[] = []
  document.addEventListener('focusin', (event) => {
    around = event.composedPath().filter((target) => target instanceof HTMLElement)
  })
  // No event tells of a focused element that is removed.
  new MutationObserver(() => {
    if (around[0]?.isConnected !== false || document.activeElement !== document.body) return
    const catcher = around.find((element) => element.isConnected && element.matches(CATCHERS))
    if (catcher) catcher.focus({ preventScroll: true })
    else focusScreen()
  }).observe(document.body, { childList: true, subtree: true })

  // The keyboard follows a link out of the sidebar. The new screen may then take it further.
  useLocation.subscribe(() => {
    const focused = document.activeElement
    if (!focused?.closest('main') && !ownsKeyboard(focused)) focusScreen()
  })
}

export function moveToPane(by: 1 | -1): void {
  const panes = [...document.querySelectorAll<HTMLElement>(PANES)]
  const here = panes.findLastIndex((pane) => pane.contains(document.activeElement))
  panes.at((Math.max(here, by > 0 ? -1 : 0) + by) % panes.length)?.focus({ preventScroll: true })
}
