import { Command as Menu } from 'cmdk'
import { type ReactNode, useState } from 'react'
import { openCycleOn, type Subject } from '#shared/workbench/cycle-rules.ts'
import type { Cycle } from '#shared/workbench/cycles.ts'
import { Modal } from '../../components/modal.tsx'
import { invoke } from '../../state/commands.ts'
import { useSnapshot } from '../../state/snapshot.ts'
import { lastSegment } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { useBoard, useToday } from '../board/use-board.ts'
import { cycleCommand } from './start-command.ts'

const MOST_IN_A_GROUP = 20
const AT_WORK_FIRST = ['doing', 'needs', 'waiting', 'done'] as const

export function StartDialog({ cycles, onClose }: { cycles: Cycle[]; onClose: () => void }): ReactNode {
  const text = useText()
  const { t } = text
  const [search, setSearch] = useState('')
  const runs = useSnapshot((snapshot) => snapshot.runs).filter(
    ({ origin, archived, goal }) => !origin && !archived && goal.toLowerCase().includes(search.trim().toLowerCase()),
  )
  const most = MOST_IN_A_GROUP + cycles.filter(({ card, phase }) => card && phase !== 'done').length
  const cards = useBoard('listCards', { query: search, today: useToday(), most }).value?.columns
  const choose = (subject: Subject): void => {
    onClose()
    invoke(cycleCommand(text, subject))
  }
  const group = (heading: string, choices: (Subject & { title: string; workspace?: string })[]): ReactNode => {
    const found = choices.filter((one) => !openCycleOn(cycles, one)).slice(0, MOST_IN_A_GROUP)
    return (
      found.length > 0 && (
        <Menu.Group
          heading={<span className="block px-2 pt-2 pb-1 text-small font-semibold text-muted">{heading}</span>}
        >
          {found.map(({ run, card, title, workspace }) => (
            <Menu.Item
              key={card ?? run}
              value={card ?? run}
              onSelect={() => choose({ run, card })}
              className="flex cursor-pointer justify-between gap-4 rounded-md px-2 py-1.5 aria-selected:bg-hover"
            >
              <span className="truncate">{title}</span>
              <span className="shrink-0 text-muted">{workspace && lastSegment(workspace)}</span>
            </Menu.Item>
          ))}
        </Menu.Group>
      )
    )
  }
  return (
    <Modal title={t('cycles.start.button')} onClose={onClose}>
      <Menu
        label={t('cycles.start.find')}
        shouldFilter={false}
        vimBindings={false}
        className="flex min-h-0 flex-col gap-1"
      >
        <Menu.Input
          maxLength={200}
          value={search}
          onValueChange={setSearch}
          placeholder={t('cycles.start.find')}
          className="field"
        />
        <Menu.List label={t('ui.palette.results')} className="overflow-y-auto">
          {cards && <Menu.Empty className="px-2 py-6 text-center text-muted">{t('cycles.start.none')}</Menu.Empty>}
          {group(
            t('cycles.start.runs'),
            runs.map(({ id, goal, workspace }) => ({ run: id, title: goal, workspace })),
          )}
          {group(
            t('cycles.start.cards'),
            AT_WORK_FIRST.flatMap((column) => cards?.[column].rows ?? []).map(({ id, title, workspace }) => ({
              card: id,
              title,
              workspace,
            })),
          )}
        </Menu.List>
      </Menu>
    </Modal>
  )
}
