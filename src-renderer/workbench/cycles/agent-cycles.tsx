// Members' own cycles, folded away below the board.
import { RefreshCw } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { type MemberTurns, REFLECTION_TASK } from '#shared/workbench/cycles.ts'
import type { Stored } from '#shared/workbench/records.ts'
import { Button } from '../../components/button.tsx'
import { CommandButton } from '../../components/command-controls.tsx'
import { Disclosure, Toggle } from '../../components/disclosure.tsx'
import { Markdown } from '../../components/markdown.tsx'
import { StatusIcon } from '../../components/status-icon.tsx'
import { call } from '../../engine/connection.ts'
import { hrefOf } from '../../state/location.ts'
import { navigate } from '../../state/navigation.ts'
import { useRecords } from '../../state/records.ts'
import { useSnapshot } from '../../state/snapshot.ts'
import { type Query, useReplica } from '../../state/use-replica.ts'
import { formatMoment } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { Meter } from './gauges.tsx'
import type { StoredCycle } from './moves.ts'
import { ProposalList } from './suggestions.tsx'

const BEGINS_A_TURN = new Set(['attempt.started', 'attempt.cued', 'attempt.stopped'])

const TURNS: Query<MemberTurns[]> = {
  read: () => call('listMemberTurns', {}),
  apply(turns, change) {
    if (change.type === 'record') return change.kind === 'cycle' ? 'stale' : turns
    return change.type === 'run' && change.events.some(({ type }) => BEGINS_A_TURN.has(type)) ? 'stale' : turns
  },
}

export function AgentCycles({ cycles, startsOpen }: { cycles: StoredCycle[]; startsOpen: boolean }): ReactNode {
  const { t } = useText()
  const [open, setOpen] = useState(startsOpen)
  const every = useSnapshot(({ settings }) => settings.reflectAfterTurns)
  const counts = useReplica(TURNS).value
  const rows = (useRecords('member').value ?? [])
    .map((member) => ({
      member,
      turns: counts?.find((one) => one.member === member.id)?.turns,
      cycles: cycles.filter((cycle) => cycle.member === member.id).toReversed(),
    }))
    .filter((row) => !row.member.isRetired || row.cycles.length > 0)
    .map((row) => ({
      ...row,
      isDue: !row.member.isRetired && (row.turns ?? 0) >= every && (row.cycles[0]?.phase ?? 'done') === 'done',
    }))
  const due = rows.filter(({ isDue }) => isDue).length
  return (
    <section aria-label={t('cycles.agents.title')} className="flex max-h-[55%] shrink-0 flex-col border-t">
      <Toggle open={open} onToggle={() => setOpen(!open)} className="shrink-0 gap-2 px-4 py-2.5">
        <span className="font-semibold">{t('cycles.agents.title')}</span>
        {cycles.length > 0 && <span className="text-muted">{t('cycles.agents.count', { count: cycles.length })}</span>}
        {due > 0 && (
          <span className="flex items-center gap-1 rounded-full bg-needs-soft px-2 py-0.5 text-small text-needs">
            <StatusIcon status="needs" className="size-3" />
            {t('cycles.agents.due', { count: due })}
          </span>
        )}
      </Toggle>
      {open && rows.length === 0 && (
        <p className="flex items-center gap-3 px-4 pb-3 text-muted">
          {t('cycles.agents.none')}
          <Button onClick={() => navigate({ screen: 'team' })}>{t('cycles.agents.toTeam')}</Button>
        </p>
      )}
      {open && (
        <ul className="relative grid grid-cols-[repeat(auto-fill,minmax(min(22rem,100%),1fr))] items-start gap-2 overflow-y-auto px-4 pb-3 empty:hidden">
          {rows.map((row) => (
            <MemberCycles key={row.member.id} every={every} {...row} />
          ))}
        </ul>
      )}
    </section>
  )
}

interface MemberCyclesProps {
  member: Stored<'member'>
  /** Absent until it has worked. */
  turns?: number
  every: number
  isDue: boolean
  /** Newest first. */
  cycles: StoredCycle[]
}

function MemberCycles({ member, turns, every, isDue, cycles: [latest, ...earlier] }: MemberCyclesProps): ReactNode {
  const { t } = useText()
  const canAsk = turns !== undefined && !member.isRetired && (latest?.phase ?? 'done') === 'done'
  const ask = {
    id: `reflect ${member.id}`,
    label: t('cycles.agents.ask'),
    icon: RefreshCw,
    perform: () => call('askToReflect', { member: member.id }),
  }
  return (
    <li aria-label={member.name} className="space-y-2.5 rounded-lg border bg-card p-3">
      <div className="flex items-center gap-3">
        <div className="min-w-0 grow">
          <p className="truncate">
            <span className="font-semibold">{member.name}</span> <span className="text-muted">{member.role}</span>
          </p>
          <p className="flex items-center gap-1 text-small text-muted">
            {isDue && <StatusIcon status="needs" className="size-3" />}
            {turns === undefined
              ? t('cycles.agents.noWork')
              : t(isDue ? 'cycles.agents.isDue' : 'cycles.agents.turns', { turns, every })}
          </p>
        </div>
        {canAsk && <CommandButton command={ask} look={isDue ? 'primary' : 'plain'} />}
      </div>
      {turns !== undefined && <Meter share={turns / every} status={isDue ? 'needs' : 'idle'} />}
      {latest && <Reflection cycle={latest} />}
      {earlier.length > 0 && (
        <Disclosure summary={<span className="text-small text-muted">{t('cycles.agents.earlier')}</span>}>
          <div className="space-y-3">
            {earlier.map((cycle) => (
              <Reflection key={cycle.id} cycle={cycle} />
            ))}
          </div>
        </Disclosure>
      )}
    </li>
  )
}

function Reflection({ cycle }: { cycle: StoredCycle }): ReactNode {
  const text = useText()
  const { t } = text
  const { run = '', closedAt, retrospective } = cycle
  const isHeld = useSnapshot(({ runs }) => runs.some(({ id, gates }) => id === run && gates.length > 0))
  return (
    <div className="space-y-2">
      <p className="flex items-center gap-1.5 text-small text-muted">
        <StatusIcon status={closedAt ? 'good' : isHeld ? 'needs' : 'active'} className="size-3" />
        <span className="grow">
          {closedAt
            ? t('cycles.closed', { when: formatMoment(text, closedAt) })
            : t(isHeld ? 'cycles.agents.held' : 'cycles.agents.reflecting')}
        </span>
        <a href={hrefOf({ screen: 'run', run, panel: { kind: 'task', task: REFLECTION_TASK } })} className="link">
          {t('cycles.agents.conversation')}
        </a>
      </p>
      {retrospective && <Markdown text={retrospective} />}
      <ProposalList cycle={cycle} />
    </div>
  )
}
