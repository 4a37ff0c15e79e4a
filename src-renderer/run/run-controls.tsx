import type { ReactNode } from 'react'
import { openGates } from '#shared/run/gate.ts'
import type { Run } from '#shared/run/run.ts'
import { CommandButton } from '../components/command-controls.tsx'
import { planCommands } from '../editor/plan-commands.ts'
import { showGate } from '../gates/show-gate.ts'
import { invoke } from '../state/commands.ts'
import { useShortcut } from '../state/shortcuts.ts'
import { useText } from '../text/use-text.ts'
import { runCommands } from './run-commands.ts'

export function RunControls({ run }: { run: Run }): ReactNode {
  const { pause, stop, discard, archive } = runCommands(useText(), run)
  const { edit, reuse } = planCommands(useText(), run)
  const [gate] = openGates(run)
  useShortcut('pause', () => pause && invoke(pause))
  useShortcut('editPlan', () => edit && invoke(edit))
  useShortcut('firstGate', () => gate && showGate(gate.id))
  return (
    <>
      {edit && <CommandButton command={edit} />}
      {pause && <CommandButton command={pause} look={run.paused ? 'primary' : 'plain'} />}
      {stop && <CommandButton command={stop} />}
      {archive && <CommandButton command={archive} />}
      <CommandButton command={reuse} isIconOnly={edit !== undefined} />
      {discard && <CommandButton command={discard} isIconOnly />}
    </>
  )
}
