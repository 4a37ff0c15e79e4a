import { clsx } from 'clsx'
import { type ReactNode, useLayoutEffect, useRef } from 'react'

// oxlint-disable-next-line no-control-regex
const TERMINAL_CODES = /\u001B\[[\d;?]*[A-Za-z]/g

interface OutputProps {
  text: string
  /** Starts scrolled to the end, where a command says how it went, and stays there until it is scrolled up. */
  fromEnd?: boolean
  className?: string
}

/** Scroll positions are fractions of a pixel, and heights are not. */
const NEAR_END = 4

/** What a program printed, in a box that scrolls, also by keyboard. */
export function Output({ text, fromEnd, className }: OutputProps): ReactNode {
  const box = useRef<HTMLPreElement>(null)
  const follows = useRef(true)
  useLayoutEffect(() => {
    if (fromEnd && text && follows.current) box.current?.scrollTo({ top: box.current.scrollHeight })
  }, [fromEnd, text])
  return (
    <pre
      // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
      tabIndex={0}
      ref={box}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        follows.current = scrollHeight - scrollTop - clientHeight < NEAR_END
      }}
      className={clsx('max-h-44 overflow-auto px-2.5 py-2 -outline-offset-2', className)}
    >
      {text.replace(TERMINAL_CODES, '').trimEnd()}
    </pre>
  )
}
