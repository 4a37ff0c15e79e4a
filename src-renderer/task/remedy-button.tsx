import type { ReactNode } from 'react'
import { CommandButton } from '../components/command-controls.tsx'
import { useText } from '../text/use-text.ts'
import { remedyCommand, type WaitingTask } from './task-commands.ts'

/** Small enough for a line of a card. `title` tells a screen reader which task of many it is for. */
export function RemedyButton({ title, ...waiting }: WaitingTask & { title: string }): ReactNode {
  const command = remedyCommand(useText(), waiting)
  return (
    <CommandButton
      command={command}
      icon={undefined}
      aria-label={`${command.label}: ${title}`}
      className="h-6! px-2! text-small text-ink"
    />
  )
}
