import { MessagesSquare } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import type { SessionList, SessionSummary } from '#shared/sessions.ts'
import { Button } from '../components/button.tsx'
import { Disclosure } from '../components/disclosure.tsx'
import { EmptyState } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { call } from '../engine/connection.ts'
import { type Query, useReplica } from '../state/use-replica.ts'
import { formatMoment, joinFacts, lastSegment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { changesIndex, IndexStatus, skippedFacts } from './index-status.tsx'
import { SessionLink } from './session-link.tsx'

const PAGE = 100

function listQuery(count: number): Query<SessionList> {
  return {
    read: () => call('listSessions', { count }),
    apply: (held, change) => (changesIndex(change) ? 'stale' : held),
  }
}

export function SessionTree(): ReactNode {
  const { t } = useText()
  const [count, setCount] = useState(PAGE)
  const { value: list, refusal } = useReplica(useMemo(() => listQuery(count), [count]))
  if (!list) return <Problems refusal={refusal} />
  const tree = { byParent: Map.groupBy(list.sessions, ({ parent }) => parent), running: list.running }
  return (
    <>
      <Problems refusal={refusal} />
      <IndexStatus {...list} />
      {list.sessions.length === 0 && list.pending === 0 && (
        <EmptyState icon={MessagesSquare} title={t('sessions.none')} hint={t('sessions.noneHint')} />
      )}
      <Branches parent={null} tree={tree} />
      {list.hasMore && (
        <Button className="m-2.5" onClick={() => setCount(count * 2)}>
          {t('sessions.older')}
        </Button>
      )}
    </>
  )
}

interface Tree extends Pick<SessionList, 'running'> {
  byParent: Map<string | null, SessionSummary[]>
}

function Branches({ parent, tree }: { parent: string | null; tree: Tree }): ReactNode {
  const text = useText()
  return (
    <ul className="space-y-px">
      {tree.byParent.get(parent)?.map(({ id, title, cwd, updatedAt, fault, ...skipped }) => {
        const facts = [formatMoment(text, updatedAt), lastSegment(cwd), !!fault && text.t(`sessions.fault.${fault}`)]
        return (
          <li key={id}>
            <SessionLink
              to={{ screen: 'sessions', session: id }}
              title={title}
              facts={joinFacts(...facts, ...skippedFacts(text, skipped))}
              isRunning={tree.running?.includes(id)}
            />
            {tree.byParent.has(id) && (
              <div className="ml-2.5 border-l pl-1">
                <Disclosure summary={<SubagentCount parent={id} tree={tree} />}>
                  <Branches parent={id} tree={tree} />
                </Disclosure>
              </div>
            )}
          </li>
        )
      })}
    </ul>
  )
}

/** At any depth, so that work far down shows while the branch is folded. */
function SubagentCount({ parent, tree: { byParent, running } }: { parent: string; tree: Tree }): ReactNode {
  const { t } = useText()
  const below = (above: string): string[] => byParent.get(above)?.flatMap(({ id }) => [id, ...below(id)]) ?? []
  const subagents = below(parent)
  const count = running && subagents.filter((id) => running.includes(id)).length
  return (
    <span className="flex items-center gap-1 pl-2.5 text-small text-muted">
      {t('sessions.subagents', { count: subagents.length })} ·{' '}
      {count === undefined && <span title={t('sessions.runningUnknownHint')}>{t('sessions.runningUnknown')}</span>}
      {count === 0 && t('sessions.noneRunning')}
      {!!count && (
        <>
          <StatusIcon status="active" />
          <span className="text-active">{t('sessions.running', { count })}</span>
        </>
      )}
    </span>
  )
}
