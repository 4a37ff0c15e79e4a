import { clsx } from 'clsx'
import { Users } from 'lucide-react'
import { Popover } from 'radix-ui'
import { type ReactNode, useCallback, useState } from 'react'
import type { Run } from '#shared/run/run.ts'
import { Button } from '../components/button.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { describeRoute } from '../models/route-text.ts'
import { hrefOf } from '../state/location.ts'
import { navigate } from '../state/navigation.ts'
import { formatCount, formatMoney, joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { type MemberStanding, useMemberStandings } from './member-standing.ts'

const CHIP_WIDTH = 150
const COLUMNS = ['member', 'state', 'model', 'tokens'] as const

export function MemberStrip({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const all = useMemberStandings(run)
  const [room, setRoom] = useState(1)
  const measure = useCallback((list: HTMLElement | null) => {
    if (!list) return undefined
    const observer = new ResizeObserver(() => setRoom(Math.max(1, Math.floor(list.clientWidth / CHIP_WIDTH))))
    observer.observe(list)
    return () => observer.disconnect()
  }, [])
  // The idle are the first to lose their place. Those who keep one stay in the plan's order.
  const busyFirst = all.toSorted((a, b) => Number(a.status === 'idle') - Number(b.status === 'idle'))
  const placed = new Set(busyFirst.slice(0, room))
  const others = all.length - placed.size
  return (
    <div className="flex shrink-0 items-center gap-1 border-t px-2.5 py-1">
      <ul ref={measure} aria-label={t('ui.members.label')} className="flex min-w-0 grow">
        {all
          .filter((standing) => placed.has(standing))
          .map((standing) => (
            <li key={standing.member.name} className="max-w-56 min-w-0 flex-1">
              <MemberChip run={run.id} standing={standing} />
            </li>
          ))}
      </ul>
      <Popover.Root>
        <Popover.Trigger asChild>
          <Button look="quiet" icon={Users} title={t('ui.members.all')} className="w-22 px-0! text-small">
            {others > 0 ? t('ui.members.more', { count: others }) : t('ui.members.label')}
          </Button>
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            aria-label={t('ui.members.all')}
            side="top"
            align="end"
            sideOffset={10}
            collisionPadding={8}
            className="floating max-w-[calc(100vw-1rem)] overflow-hidden"
          >
            <MemberTable run={run.id} standings={busyFirst} />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
    </div>
  )
}

function openMember(run: string, member: string): void {
  navigate({ screen: 'run', run, panel: { kind: 'member', member } })
}

const roleOf = ({ name, role }: MemberStanding['member']): string => (name.toLowerCase() === role ? '' : role)

function MemberChip({ run, standing }: { run: string; standing: MemberStanding }): ReactNode {
  const text = useText()
  const { member, status, task, route, reasons, tokens, money } = standing
  const state = text.t(`ui.members.${status}`)
  const model = describeRoute(text, route)
  const look = clsx(
    'block w-full rounded-md border px-1.25 py-0.75 text-left text-small hover:bg-hover',
    status === 'unknown' ? 'border-dashed border-muted' : 'border-transparent',
  )
  return (
    <button
      type="button"
      title={[joinFacts(state, task?.title), model, ...reasons.map(text.say)].join('\n')}
      onClick={() => openMember(run, member.name)}
      className={look}
    >
      <span className="flex items-center gap-1">
        <StatusIcon status={status} label={state} className="size-3" />
        <span className="truncate font-semibold">{member.name}</span>
        <span className="min-w-0 shrink-100 truncate">{status === 'unknown' ? state : roleOf(member)}</span>
        {tokens > 0 && <span className="shrink-0 text-muted tabular-nums">{formatCount(tokens)}</span>}
      </span>
      <span className="flex gap-1.5 text-muted">
        <span className="truncate">{model}</span>
        {money !== undefined && (
          <span className="shrink-0 tabular-nums">{text.t('ui.usage.cost', { amount: formatMoney(money) })}</span>
        )}
      </span>
    </button>
  )
}

function MemberTable({ run, standings }: { run: string; standings: MemberStanding[] }): ReactNode {
  const text = useText()
  const { t } = text
  const hasPrices = standings.some(({ money }) => money !== undefined)
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
    <div tabIndex={0} className="max-h-[60vh] overflow-auto px-1 pb-1 -outline-offset-2">
      <table className="text-left text-small whitespace-nowrap [&_:is(td,th)]:px-2.5 [&_:is(td,th)]:py-1.25 [&_:is(td,th):nth-child(n+4)]:text-right">
        <thead className="sticky top-0 z-10 bg-card text-muted">
          <tr>
            {COLUMNS.map((column) => (
              <th key={column} className="font-medium">
                {t(`ui.members.column.${column}`)}
              </th>
            ))}
            {hasPrices && <th className="font-medium">{t('ui.members.column.cost')}</th>}
          </tr>
        </thead>
        <tbody>
          {standings.map((standing) => {
            const { member, status, task, route, reasons, tokens, money } = standing
            return (
              <tr key={member.name} className="relative border-t align-top hover:bg-hover">
                <th scope="row" className="max-w-48 truncate font-semibold">
                  <Popover.Close onClick={() => openMember(run, member.name)} className="after:absolute after:inset-0">
                    {member.name} <span className="font-normal text-muted">{roleOf(member)}</span>
                  </Popover.Close>
                </th>
                <td className="max-w-64 truncate">
                  <StatusIcon status={status} className="mr-1.5 inline size-3" />
                  {t(`ui.members.${status}`)}
                  {task && status !== 'idle' && (
                    <Popover.Close asChild>
                      <a
                        href={hrefOf({ screen: 'run', run, panel: { kind: 'task', task: task.id } })}
                        className="link relative ml-2"
                      >
                        {task.title}
                      </a>
                    </Popover.Close>
                  )}
                </td>
                <td>
                  {describeRoute(text, route)}
                  <p className="w-max max-w-96 whitespace-normal text-muted">{reasons.map(text.say).join(' ')}</p>
                </td>
                <td className="tabular-nums">{tokens.toLocaleString(text.language)}</td>
                {hasPrices && <td className="tabular-nums">{money !== undefined && formatMoney(money)}</td>}
              </tr>
            )
          })}
        </tbody>
      </table>
    </div>
  )
}
