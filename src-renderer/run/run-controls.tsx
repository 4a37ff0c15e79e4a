import type { ReactNode } from 'react'
import { openGates } from '#shared/run/gate.ts'
import type { Run } from '#shared/run/run.ts'
import { CommandButton } from '../components/command-controls.tsx'
import { showGate } from '../gates/show-gate.ts'
import { invoke } from '../state/commands.ts'
import { useShortcut } from '../state/shortcuts.ts'
import { useText } from '../text/use-text.ts'
import { runCommands } from './run-commands.ts'

export function RunControls({ run }: { run: Run }): ReactNode {
  const { pause, stop, discard, archive } = runCommands(useText(), run)
  const [gate] = openGates(run)
  useShortcut('pause', () => pause && invoke(pause))
  useShortcut('firstGate', () => gate && showGate(gate.id))
  return (
    <>
      {pause && <CommandButton command={pause} look={run.paused ? 'primary' : 'plain'} />}
      {stop && <CommandButton command={stop} />}
      {archive && <CommandButton command={archive} />}
      {discard && <CommandButton command={discard} isIconOnly />}
    </>
  )
}
