// One mirrored task: its owner's conversation, and what it was told.
import { Tabs } from 'radix-ui'
import { type ReactNode, useMemo, useState } from 'react'
import type { MirrorBoard, MirroredCard } from '#shared/mirror.ts'
import { Problems } from '../components/problems.tsx'
import { call } from '../engine/connection.ts'
import { PanelFrame } from '../run/side-panel.tsx'
import { useReplica } from '../state/use-replica.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { CardContract } from './card-contract.tsx'
import { CardConversation } from './card-conversation.tsx'
import { cardStanding } from './standing.ts'
import { teamQuery } from './team-query.ts'

const TABS = ['conversation', 'contract'] as const

export function CardPanel({ board, card }: { board: MirrorBoard; card: MirroredCard }): ReactNode {
  const text = useText()
  const { t } = text
  const [team, task] = [board.key, card.key]
  const { value, refusal } = useReplica(
    useMemo(() => teamQuery(team, () => call('getMirroredTask', { team, task })), [team, task]),
  )
  const { status, label } = cardStanding(card, text)
  const [firstTab] = useState(card.sessions.length > 0 && card.state !== 'pending' ? 'conversation' : 'contract')
  const caption = joinFacts(card.id, card.owner, label, card.verdict)

  return (
    <PanelFrame closesTo={{ screen: 'teams', team }} title={card.title} status={status} caption={caption}>
      <Problems refusal={refusal} />
      <Tabs.Root defaultValue={firstTab} className="flex min-h-0 grow flex-col">
        <Tabs.List aria-label={card.title} className="flex gap-5 border-b px-4">
          {TABS.map((name) => (
            <Tabs.Trigger key={name} value={name} className="tab py-1.5">
              {t(`ui.task.tab.${name}`)}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Tabs.Content value="conversation" tabIndex={-1} className="min-h-0 flex-1 outline-none">
          {value && <CardConversation task={value} />}
        </Tabs.Content>
        <Tabs.Content
          value="contract"
          className="relative min-h-0 flex-1 space-y-5 overflow-y-auto p-4 -outline-offset-2"
        >
          {value && <CardContract board={board} card={card} task={value} />}
        </Tabs.Content>
      </Tabs.Root>
    </PanelFrame>
  )
}
