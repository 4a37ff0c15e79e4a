// What the palette can find.
import {
  CircleAlert,
  FileSearch,
  Inbox,
  Keyboard,
  MessagesSquare,
  PanelTop,
  Plus,
  Settings,
  SlidersHorizontal,
  SquareDashed,
  Workflow,
  Users,
} from 'lucide-react'
import type { Translator } from '#shared/i18n/translate.ts'
import { gateReason } from '#shared/run/gate.ts'
import { isErrand, type RunSummary } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import { openCodeSearch } from '../../code/open.ts'
import { call } from '../../engine/connection.ts'
import { showGate } from '../../gates/show-gate.ts'
import type { InboxItem } from '../../inbox/open-gates.ts'
import { tabsOf } from '../../run/tabs.ts'
import { fieldsBySection } from '../../settings/fields.ts'
import type { Command } from '../../state/commands.ts'
import { navigate, openTask } from '../../state/navigation.ts'
import { joinFacts, lastSegment } from '../../text/format.ts'
import { openOverlay } from '../overlay.ts'
import { DAILY_PLACES, SETUP_PLACES } from '../places.ts'

/** Those that have every word, with the ones that have them in their label first. Needs no spaces in Chinese. */
export function matching(commands: Command[], search: string): Command[] {
  const words = search.toLowerCase().split(/\s+/)
  const hasAll = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word))
  const [byLabel, byHint]: [Command[], Command[]] = [[], []]
  for (const command of commands) {
    if (hasAll(command.label)) byLabel.push(command)
    else if (hasAll(joinFacts(command.label, command.hint))) byHint.push(command)
  }
  return [...byLabel, ...byHint]
}

export function inboxEntries({ t, say }: Translator, items: InboxItem[]): Command[] {
  return items.map((item) => ({
    id: `gate ${item.id}`,
    icon: CircleAlert,
    perform: () => showGate(item.id),
    ...('suggestion' in item
      ? { label: joinFacts(t('library.suggestion.title'), item.suggestion.entry.title), hint: item.suggestion.reason }
      : {
          label: joinFacts(t(`ui.gate.title.${item.gate.subject.kind}`), item.summary.goal),
          hint: say(gateReason(item.summary, item.gate)),
        }),
  }))
}

export function runEntries({ t }: Translator, runs: RunSummary[]): Command[] {
  return runs
    .filter((run) => !isErrand(run))
    .map(({ id, goal, state, workspace, archived }) => ({
      id: `run ${id}`,
      label: goal,
      icon: Workflow,
      hint: joinFacts(t(`runState.${state}`), lastSegment(workspace), archived && t('ui.sidebar.archived')),
      perform: () => navigate({ screen: 'run', run: id }),
    }))
}

export function taskEntries({ t }: Translator, run: Run): Command[] {
  return run.tasks.map(({ id, title, state, attempt }) => ({
    id: `task ${run.id} ${id}`,
    label: title,
    icon: SquareDashed,
    hint: joinFacts(id, attempt?.member, t(`taskState.${state}`)),
    perform: () => openTask(run.id, id),
  }))
}

export function tabEntries({ t }: Translator, run: Run): Command[] {
  return tabsOf(run).map((tab) => ({
    id: `tab ${tab}`,
    label: t(`changes.tabs.${tab}`),
    icon: PanelTop,
    perform: () => navigate({ screen: 'run', run: run.id, view: { tab } }),
  }))
}

export function screenEntries({ t }: Translator): Command[] {
  const screens = [
    { screen: 'inbox', shortcut: 'inbox', icon: Inbox },
    { screen: 'new', shortcut: 'newRun', icon: Plus },
    { screen: 'settings', shortcut: 'settings', icon: Settings },
  ] as const
  return [
    ...screens.map(({ screen, shortcut, icon }) => ({
      id: `screen ${screen}`,
      label: t(shortcut === 'settings' ? 'settings.title' : `ui.${shortcut}.title`),
      icon,
      shortcut,
      perform: () => navigate({ screen }),
    })),
    ...[...DAILY_PLACES, ...SETUP_PLACES]
      .filter(({ screen }) => screen !== 'sessions' && screen !== 'settings')
      .map(({ screen, icon }) => ({
        id: `screen ${screen}`,
        label: t(`ui.place.${screen}`),
        icon,
        perform: () => navigate({ screen }),
      })),
    { id: 'code', label: t('code.title'), icon: FileSearch, shortcut: 'code', perform: () => openCodeSearch() },
    {
      id: 'screen sessions',
      label: t('sessions.search'),
      icon: MessagesSquare,
      perform: () => navigate({ screen: 'sessions' }),
    },
    { id: 'screen teams', label: t('mirror.screen.title'), icon: Users, perform: () => navigate({ screen: 'teams' }) },
    {
      id: 'help',
      label: t('ui.shortcuts.does.help'),
      icon: Keyboard,
      shortcut: 'help',
      perform: () => openOverlay('help'),
    },
  ]
}

/** A setting with choices is changed on the spot. Any other opens Settings. */
export function settingEntries({ t }: Translator): Command[] {
  return [...fieldsBySection().values()].flat().flatMap(({ name, section, choices }): Command[] => {
    const label = t(`settings.field.${name}.label`)
    const icon = SlidersHorizontal
    if (choices.length === 0) {
      const hint = t(`settings.field.${name}.hint`)
      return [{ id: `setting ${name}`, label, icon, hint, perform: () => navigate({ screen: 'settings', section }) }]
    }
    return choices.map((choice) => ({
      id: `setting ${name} ${choice}`,
      label: t('ui.palette.choice', { setting: label, choice: t(`settings.choice.${choice}`) }),
      icon,
      perform: () => call('saveSettings', { changes: { [name]: choice } }),
    }))
  })
}
