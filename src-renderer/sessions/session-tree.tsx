import { MessagesSquare } from 'lucide-react'
import { type ReactNode, useCallback, useState } from 'react'
import type { SessionSummary } from '#shared/sessions.ts'
import { Button } from '../components/button.tsx'
import { Disclosure } from '../components/disclosure.tsx'
import { EmptyState } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { call } from '../engine/connection.ts'
import { formatMoment, joinFacts, lastSegment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { IndexStatus, SessionLink } from './session-link.tsx'
import { usePolled } from '../state/use-polled.ts'

const PAGE = 100

export function SessionTree(): ReactNode {
  const { t } = useText()
  const [count, setCount] = useState(PAGE)
  const { value: list, refusal } = usePolled(useCallback(() => call('listSessions', { count }), [count]))
  if (!list) return <Problems refusal={refusal} />
  const ids = new Set<string | null>(list.sessions.map(({ id }) => id))
  const byParent = Map.groupBy(list.sessions, ({ id, parent }) => (ids.has(parent) && parent !== id ? parent : null))
  return (
    <>
      <Problems refusal={refusal} />
      <IndexStatus {...list} />
      {ids.size === 0 && list.pending === 0 && (
        <EmptyState icon={MessagesSquare} title={t('sessions.none')} hint={t('sessions.noneHint')} />
      )}
      <Branches parent={null} byParent={byParent} />
      {list.hasMore && (
        <Button className="m-2.5" onClick={() => setCount(count * 2)}>
          {t('sessions.older')}
        </Button>
      )}
    </>
  )
}

interface BranchesProps {
  parent: string | null
  byParent: Map<string | null, SessionSummary[]>
}

function Branches({ parent, byParent }: BranchesProps): ReactNode {
  const text = useText()
  return (
    <ul className="space-y-px">
      {byParent.get(parent)?.map(({ id, title, cwd, updatedAt, fault }) => {
        const count = byParent.get(id)?.length ?? 0
        const facts = [formatMoment(text, updatedAt), lastSegment(cwd), !!fault && text.t(`sessions.fault.${fault}`)]
        return (
          <li key={id}>
            <SessionLink session={id} title={title} facts={joinFacts(...facts)} />
            {count > 0 && (
              <div className="ml-2.5 border-l pl-1">
                <Disclosure
                  summary={
                    <span className="pl-2.5 text-small text-muted">{text.t('sessions.subagents', { count })}</span>
                  }
                >
                  <Branches parent={id} byParent={byParent} />
                </Disclosure>
              </div>
            )}
          </li>
        )
      })}
    </ul>
  )
}
