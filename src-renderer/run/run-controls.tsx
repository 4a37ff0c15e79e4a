import type { ReactNode } from 'react'
import { openGates } from '#shared/run/gate.ts'
import type { Run } from '#shared/run/run.ts'
import { CommandButton, CommandMenu } from '../components/command-controls.tsx'
import { planCommands } from '../editor/plan-commands.ts'
import { showGate } from '../gates/show-gate.ts'
import { invoke } from '../state/commands.ts'
import { useShortcut } from '../state/shortcuts.ts'
import { useText } from '../text/use-text.ts'
import { runCommands } from './run-commands.ts'
import { hasEnded } from './standing.ts'

export function RunControls({ run }: { run: Run }): ReactNode {
  const text = useText()
  const { pause, stop, discard, archive, editor, terminal, update, cycle, saveTemplate } = runCommands(text, run)
  const { edit, reuse } = planCommands(text, run)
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
      {reuse && <CommandButton command={reuse} isIconOnly={!hasEnded(run)} />}
      {cycle && <CommandButton command={cycle} isIconOnly />}
      {discard && <CommandButton command={discard} isIconOnly />}
      <CommandMenu
        label={text.t('ui.run.actions')}
        commands={[editor, terminal, update, saveTemplate].filter((command) => command !== undefined)}
      />
    </>
  )
}
