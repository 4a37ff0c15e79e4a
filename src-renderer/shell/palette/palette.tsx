import { Command as Menu } from 'cmdk'
import { Search } from 'lucide-react'
import { type ReactNode, useRef, useState } from 'react'
import { askCommand } from '../../captain/ask.ts'
import { Keys } from '../../components/keys.tsx'
import { Modal } from '../../components/modal.tsx'
import { planCommands } from '../../editor/plan-commands.ts'
import { useInbox } from '../../inbox/open-gates.ts'
import { runCommands } from '../../run/run-commands.ts'
import { setupCommand } from '../../setup/setup-command.ts'
import { type Command, invoke } from '../../state/commands.ts'
import { useRun, useRunPart } from '../../state/live-runs.ts'
import { panelOf, useLocation } from '../../state/navigation.ts'
import { useSnapshot } from '../../state/snapshot.ts'
import { taskCommands } from '../../task/task-commands.ts'
import { useText } from '../../text/use-text.ts'
import { closeOverlay } from '../overlay.ts'
import {
  inboxEntries,
  matching,
  runEntries,
  screenEntries,
  settingEntries,
  tabEntries,
  taskEntries,
} from './entries.ts'

const MOST_IN_A_GROUP = 8
/** Searching a run's tasks means reading the whole run. */
const MOST_RUNS_SEARCHED = 10

interface Query {
  search: string
  onChoose: (command: Command) => void
}

export function Palette(): ReactNode {
  const text = useText()
  const { t } = text
  const [search, setSearch] = useState('')
  const runs = useSnapshot((snapshot) => snapshot.runs)
  const waiting = useInbox() ?? []
  const workspaces = useSnapshot((snapshot) => snapshot.workspaces)
  const openRun = useLocation((location) => (location.screen === 'run' ? location.run : undefined))
  const isSearching = search.trim() !== ''
  const listed = runs.filter(({ archived }) => !archived)
  const searched = new Set([openRun ?? [], listed.slice(0, MOST_RUNS_SEARCHED).map(({ id }) => id)].flat())

  // Invoked once the palette has given the focus back, or it would take it from whatever the command opens.
  const chosen = useRef<Command>(undefined)
  const onChoose = (command: Command): void => {
    chosen.current = command
    closeOverlay()
  }
  const query = { search, onChoose }

  return (
    <Modal
      title={t('ui.palette.title')}
      isBare
      onClose={closeOverlay}
      onGone={() => chosen.current && invoke(chosen.current)}
    >
      <Menu
        label={t('ui.palette.title')}
        shouldFilter={false}
        vimBindings={false}
        loop
        className="flex min-h-0 flex-col"
      >
        <div className="flex items-center gap-2 border-b px-3.5">
          <Search aria-hidden className="text-muted" />
          <Menu.Input
            value={search}
            onValueChange={setSearch}
            placeholder={t('ui.palette.placeholder')}
            className="h-11 min-w-0 grow outline-none"
          />
        </div>
        <Menu.List label={t('ui.palette.results')} className="max-h-120 scroll-py-8 overflow-y-auto p-1.5">
          <Menu.Empty className="px-2 py-6 text-center text-muted">{t('ui.palette.nothing')}</Menu.Empty>
          <Places run={openRun} {...query} />
          <Group heading={t('ui.inbox.gates')} commands={inboxEntries(text, waiting)} {...query} />
          <Group heading={t('ui.sidebar.runs')} commands={runEntries(text, isSearching ? runs : listed)} {...query} />
          {openRun && <Actions run={openRun} {...query} />}
          {isSearching && [...searched].map((run) => <Tasks key={run} run={run} {...query} />)}
          {isSearching && (
            <Group
              heading={t('ui.setup.title')}
              commands={workspaces.map(({ path }) => setupCommand(text, path))}
              {...query}
            />
          )}
          {isSearching && <Group heading={t('settings.title')} commands={settingEntries(text)} {...query} />}
        </Menu.List>
      </Menu>
    </Modal>
  )
}

/** The run's screen holds the run that is open. */
function Places({ run: id = '', ...query }: Query & { run?: string }): ReactNode {
  const text = useText()
  const run = useRunPart(id, (held) => held)
  const commands = [...screenEntries(text), ...(run ? tabEntries(text, run) : [])]
  return <Group heading={text.t('ui.palette.screens')} commands={commands} {...query} />
}

function Actions({ run: id, ...query }: Query & { run: string }): ReactNode {
  const text = useText()
  const { run } = useRun(id)
  const panel = useLocation(panelOf)
  if (!run) return null
  const task = run.tasks.find((one) => panel?.kind === 'task' && one.id === panel.task)
  const ask = askCommand(text, run)
  // An action is found by its name alone: a word that happens to be in its explanation must not set it off.
  const named = (commands: Command[]): Command[] => commands.map((command) => ({ ...command, hint: undefined }))
  return (
    <>
      {task && <Group heading={task.title} commands={named(taskCommands(text, run, task))} {...query} />}
      <Group
        heading={text.t('ui.palette.thisRun')}
        commands={named([
          ...Object.values({ ...runCommands(text, run), ...planCommands(text, run) }),
          ...(ask ? [ask] : []),
        ])}
        {...query}
      />
    </>
  )
}

function Tasks({ run: id, ...query }: Query & { run: string }): ReactNode {
  const text = useText()
  const { run } = useRun(id)
  return (
    run && (
      <Group heading={text.t('ui.palette.tasks', { goal: run.goal })} commands={taskEntries(text, run)} {...query} />
    )
  )
}

function Group({ heading, commands, search, onChoose }: Query & { heading: string; commands: Command[] }): ReactNode {
  const found = matching(commands, search).slice(0, MOST_IN_A_GROUP)
  if (found.length === 0) return null
  return (
    <Menu.Group
      heading={<span className="block truncate px-2 pt-2 pb-1 text-small font-semibold text-muted">{heading}</span>}
    >
      {found.map((command) => (
        <Menu.Item
          key={command.id}
          value={command.id}
          onSelect={() => onChoose(command)}
          className="flex cursor-pointer items-center gap-2 rounded-md px-2 py-1.5 aria-selected:bg-hover"
        >
          <command.icon aria-hidden className="text-muted" />
          <span className="truncate">{command.label}</span>
          <span className="min-w-0 flex-1 truncate text-small text-muted">{command.hint}</span>
          {command.shortcut && <Keys shortcut={command.shortcut} />}
        </Menu.Item>
      ))}
    </Menu.Group>
  )
}
