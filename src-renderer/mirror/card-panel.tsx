// One mirrored task: its owner's conversation, and what it was told.
import { X } from 'lucide-react'
import { Tabs } from 'radix-ui'
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react'
import type { MirrorBoard, MirroredCard } from '#shared/mirror.ts'
import { IconButton } from '../components/button.tsx'
import { Problems } from '../components/problems.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { call } from '../engine/connection.ts'
import { navigate } from '../state/navigation.ts'
import { useShortcut } from '../state/shortcuts.ts'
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

  const panel = useRef<HTMLElement>(null)
  const [opener] = useState(document.activeElement)
  useEffect(() => panel.current?.focus({ preventScroll: true }), [])
  const close = (): void => {
    navigate({ screen: 'teams', team })
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true })
  }
  useShortcut('closePanel', close)

  return (
    <aside ref={panel} tabIndex={-1} aria-label={card.title} className="flex h-full flex-col outline-none">
      <header className="grid grid-cols-[auto_1fr_auto] items-start gap-x-2 pt-2.5 pr-2 pb-1 pl-4">
        <StatusIcon status={status} className="mt-1.25" />
        <h2 className="line-clamp-2 text-title font-semibold wrap-anywhere">{card.title}</h2>
        <IconButton icon={X} label={t('ui.panel.close')} onClick={close} className="-my-0.5" />
        <p className="col-span-3 text-small text-muted">{joinFacts(card.id, card.owner, label, card.verdict)}</p>
      </header>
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
    </aside>
  )
}
