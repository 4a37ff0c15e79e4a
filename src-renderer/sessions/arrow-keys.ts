// The list is long, so the arrow keys walk it and lead out of it, where Tab would stop at every row.
import type { KeyboardEvent } from 'react'
import { isComposing } from '../components/ime.ts'

const STOPS = 'input[type=search], li a, li button'
const MESSAGES = 'article section[tabindex]'

export function walkList(event: KeyboardEvent<HTMLElement>): void {
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>(STOPS)]
  const at = stops.indexOf(event.target as HTMLElement)
  if (at < 0 || isComposing(event.nativeEvent) || event.altKey || event.metaKey) return
  const next = {
    ArrowDown: stops[at + 1],
    ArrowUp: stops[at - 1],
    ArrowRight: at > 0 ? document.querySelector<HTMLElement>(MESSAGES) : undefined,
  }[event.key]
  if (!next) return
  event.preventDefault()
  next.focus()
}
