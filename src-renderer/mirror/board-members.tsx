// The strip of a mirrored run's members. Each leads to its conversation.
import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import type { MirrorBoard } from '#shared/mirror.ts'
import { StatusIcon } from '../components/status-icon.tsx'
import { hrefOf } from '../state/location.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

type Member = MirrorBoard['members'][number]

const CHIP = 'block rounded-md px-1.5 py-0.75 text-small -outline-offset-2'

export function BoardMembers({ board: { session, isCaptainLive, members } }: { board: MirrorBoard }): ReactNode {
  const { t } = useText()
  const captain = session ? [{ name: t('mirror.screen.captain'), session, removed: false, isLive: isCaptainLive }] : []
  const all: Member[] = [...captain, ...members.toSorted((a, b) => Number(a.removed) - Number(b.removed))]
  if (all.length === 0) return null
  return (
    <ul aria-label={t('ui.members.label')} className="flex shrink-0 overflow-x-auto border-t px-2.5 py-1">
      {all.map((member, index) => (
        <li key={index} className="max-w-56 min-w-32 flex-1">
          <Chip member={member} />
        </li>
      ))}
    </ul>
  )
}

function Chip({ member: { name, role, model, session, removed, isLive } }: { member: Member }): ReactNode {
  const { t } = useText()
  const status = isLive ? 'active' : removed ? 'dropped' : isLive === false ? 'idle' : 'unknown'
  const state = status === 'dropped' ? t('mirror.screen.removed') : t(`ui.members.${status}`)
  const facts = (
    <>
      <span className="flex items-center gap-1">
        <StatusIcon status={status} className="size-3" />
        <span className="max-w-40 shrink-0 truncate font-semibold">{name}</span>
        {role !== name && (
          <span title={role} className="truncate">
            {role}
          </span>
        )}
      </span>
      <span className="block truncate text-muted">{joinFacts(state, model)}</span>
    </>
  )
  if (session === undefined) return <div className={CHIP}>{facts}</div>
  return (
    <a
      href={hrefOf({ screen: 'sessions', session })}
      title={t('mirror.screen.openSession')}
      className={clsx(CHIP, 'hover:bg-hover')}
    >
      {facts}
    </a>
  )
}
