import type { ReactNode } from 'react'
import { CommandButton } from '../components/command-controls.tsx'
import { useText } from '../text/use-text.ts'
import { remedyCommand, type WaitingTask } from './task-commands.ts'

/** Small enough for a card's edge. `title` tells a screen reader which task of many it is for. */
export function RemedyButton({ title, ...waiting }: WaitingTask & { title: string }): ReactNode {
  const command = remedyCommand(useText(), waiting)
  return (
    <CommandButton
      command={command}
      icon={undefined}
      aria-label={`${command.label}: ${title}`}
      className="h-5.5! rounded-full! px-2.5! text-small text-active"
    />
  )
}
