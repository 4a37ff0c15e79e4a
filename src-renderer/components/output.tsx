import { clsx } from 'clsx'
import type { ReactNode } from 'react'

// oxlint-disable-next-line no-control-regex
const TERMINAL_CODES = /\u001B\[[\d;?]*[A-Za-z]/g

interface OutputProps {
  text: string
  /** Starts scrolled to the end, where a command says how it went. */
  fromEnd?: boolean
  className?: string
}

function scrollToEnd(element: HTMLElement | null): void {
  element?.scrollTo({ top: element.scrollHeight })
}

/** What a program printed, in a box that scrolls, also by keyboard. */
export function Output({ text, fromEnd, className }: OutputProps): ReactNode {
  return (
    <pre
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
      tabIndex={0}
      ref={fromEnd ? scrollToEnd : undefined}
      className={clsx('max-h-44 overflow-auto px-2.5 py-2 -outline-offset-2', className)}
    >
      {text.replace(TERMINAL_CODES, '').trimEnd()}
    </pre>
  )
}
