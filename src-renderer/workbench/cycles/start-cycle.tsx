import type { ReactNode } from 'react'
import { openCycleOn, type Subject } from '#shared/workbench/cycle-rules.ts'
import { CommandButton } from '../../components/command-controls.tsx'
import { useRecords } from '../../state/records.ts'
import { useText } from '../../text/use-text.ts'
import { cycleCommand } from './start-command.ts'

/** Takes the id of a run or of a card. It opens the cycle that is there already, if one is. */
export function StartCycleButton(subject: Subject): ReactNode {
  const text = useText()
  const isStarted = openCycleOn(useRecords('cycle').value ?? [], subject)
  const label = text.t(isStarted ? 'cycles.start.open' : 'cycles.start.button')
  return <CommandButton command={{ ...cycleCommand(text, subject), label, hint: undefined }} />
}
