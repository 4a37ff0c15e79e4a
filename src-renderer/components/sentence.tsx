import type { ReactNode } from 'react'
import type { Message } from '#shared/i18n/message.ts'
import { useText } from '../text/use-text.ts'

/** A message from the engine. It is also written for terminals, so its commands come between backticks. */
export function Sentence({ message }: { message: Message }): ReactNode {
  const parts = useText()
    .say(message)
    .split(/`([^`\n]+)`/)
  return parts.map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <code key={index} className="rounded-sm bg-ink/6 px-1 py-px">
        {part}
      </code>
    ),
  )
}
