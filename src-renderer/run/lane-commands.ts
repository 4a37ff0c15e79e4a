// Opening a lane in the person's own programs.
import { FolderOpen, SquareTerminal } from 'lucide-react'
import type { Translator } from '#shared/i18n/translate.ts'
import { call } from '../engine/connection.ts'
import { type Command, notify } from '../state/commands.ts'

type Opener = 'editor' | 'terminal'

/** With no task, they open the run's result. */
export function laneCommands({ t }: Translator, run: string, task?: string): Record<Opener, Command> {
  const lane = task === undefined ? 'result' : 'task'
  const commandFor = (opener: Opener): Command => ({
    id: `open ${opener} ${run} ${task ?? ''}`,
    label: t(`ui.lane.${lane}.${opener}`),
    icon: opener === 'editor' ? FolderOpen : SquareTerminal,
    hint: t(opener === 'editor' ? `ui.lane.${lane}.hint` : 'ui.lane.terminalHint'),
    async perform() {
      const { path, port } = await call('openLane', { run, task, in: opener })
      notify('ui.lane.opened', { path, port: String(port) })
    },
  })
  return { editor: commandFor('editor'), terminal: commandFor('terminal') }
}
