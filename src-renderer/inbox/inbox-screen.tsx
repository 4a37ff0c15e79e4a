import { Inbox, Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '../components/button.tsx'
import { CommandButton } from '../components/command-controls.tsx'
import { Keys } from '../components/keys.tsx'
import { EmptyState, Page } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { GateCard, type GateCardProps } from '../gates/gate-card.tsx'
import { showGate } from '../gates/show-gate.ts'
import { useRun } from '../state/live-runs.ts'
import { type AppLocation, hrefOf } from '../state/location.ts'
import { navigate } from '../state/navigation.ts'
import { useShortcut } from '../state/shortcuts.ts'
import { formatMoment, joinFacts, lastSegment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { SuggestionCard } from '../workbench/library/suggestion-card.tsx'
import { placeOf, Suggester } from '../workbench/library/suggestion-source.tsx'
import { NewsCard } from './news-card.tsx'
import { enableNotificationsCommand, useNotificationPermission } from './notifications.ts'
import { type InboxItem, useInbox } from './open-gates.ts'
import { useSuggestions } from './suggestions.ts'

const HINTED_KEYS = ['nextGate', 'previousGate', 'answer', 'openGate'] as const

/** `gate` is the one to begin at. */
export function InboxScreen({ gate }: { gate?: string }): ReactNode {
  const entries = useInbox()
  return entries && <LoadedInbox gate={gate} entries={entries} />
}

function LoadedInbox({ gate, entries }: { gate?: string; entries: InboxItem[] }): ReactNode {
  const text = useText()
  const { t } = text
  const mayAskToNotify = useNotificationPermission((permission) => permission === 'default')
  const { refusal } = useSuggestions()
  // The place is kept too, so that the keyboard passes to the next gate when this one closes.
  const [last, setLast] = useState({ gate, place: 0 })
  const found = entries.findIndex((entry) => entry.id === last.gate)
  const current = found < 0 ? Math.min(last.place, entries.length - 1) : found
  if (found >= 0 && found !== last.place) setLast({ ...last, place: found })

  const move = (by: number): void => {
    const next = entries[current + by] ?? entries[current]
    if (next) showGate(next.id)
  }
  useShortcut('nextGate', () => move(1))
  useShortcut('previousGate', () => move(-1))

  return (
    <Page
      title={t('ui.inbox.title')}
      lead={t('ui.inbox.lead')}
      action={mayAskToNotify && <CommandButton command={enableNotificationsCommand(text)} />}
    >
      <NewsCard />
      <Problems refusal={refusal} />
      {entries.length === 0 ? (
        <EmptyState icon={Inbox} title={t('ui.inbox.empty')} hint={t('ui.inbox.emptyHint')}>
          <Button icon={Plus} onClick={() => navigate({ screen: 'new' })}>
            {t('ui.newRun.title')}
          </Button>
        </EmptyState>
      ) : (
        <>
          <ol aria-label={t('ui.inbox.gates')} className="space-y-5">
            {entries.map((item, place) => (
              <li key={item.id} className="space-y-1.5">
                <Item item={item} takesFocus={place === current} onFocus={() => setLast({ gate: item.id, place })} />
              </li>
            ))}
          </ol>
          <p className="flex flex-wrap justify-center gap-x-5 gap-y-1 text-small text-muted max-md:hidden">
            {HINTED_KEYS.map((name) => (
              <span key={name} className="flex items-center gap-1.5">
                <Keys shortcut={name} /> {t(`ui.shortcuts.does.${name}`)}
              </span>
            ))}
          </p>
        </>
      )}
    </Page>
  )
}

function Item({ item, ...focus }: { item: InboxItem } & Pick<GateCardProps, 'takesFocus' | 'onFocus'>): ReactNode {
  const text = useText()
  const moment = formatMoment(text, item.openedAt)
  if ('suggestion' in item) {
    return (
      <>
        <Origin place={placeOf(item.suggestion)} facts={moment}>
          <Suggester {...item.suggestion} />
        </Origin>
        <SuggestionCard suggestion={item.suggestion} {...focus} />
      </>
    )
  }
  const { id: run, goal, dsh, workspace } = item.summary
  const scripted = dsh === 'demo' && text.t('ui.demo.scripted')
  return (
    <>
      <Origin place={{ screen: 'run', run }} facts={joinFacts(scripted, lastSegment(workspace), moment)}>
        {goal}
      </Origin>
      <LoadedGate run={run} gate={item.id} {...focus} />
    </>
  )
}

function Origin({ place, facts, children }: { place: AppLocation; facts: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-baseline justify-between gap-x-4">
      <a href={hrefOf(place)} className="min-w-0 flex-1 basis-40 truncate font-semibold hover:underline">
        {children}
      </a>
      <span className="text-small text-muted">{facts}</span>
    </div>
  )
}

type LoadedGateProps = Omit<GateCardProps, 'run' | 'gate'> & { run: string; gate: string }

function LoadedGate({ run: id, gate: gateId, ...focus }: LoadedGateProps): ReactNode {
  const { run, refusal } = useRun(id)
  // The run's own copy of the gate, since the summary may be a moment ahead of the evidence.
  const gate = run?.gates.findLast((one) => one.id === gateId)
  return run && gate ? <GateCard run={run} gate={gate} {...focus} /> : <Problems refusal={refusal} />
}
