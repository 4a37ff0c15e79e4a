// A conversation with its tools: find, the switch for steps, copy, export and the way to DSH.
import { Copy, Download, TriangleAlert } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import { CommandButton } from '../../components/command-controls.tsx'
import { Problems } from '../../components/problems.tsx'
import { Tick } from '../../components/tick.tsx'
import { download } from '../../text/download.ts'
import { joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { asMarkdown } from './as-markdown.ts'
import { entriesOf } from './entries.ts'
import { EntryList } from './entry-list.tsx'
import { FindBox } from './find-box.tsx'
import { type DshSession, OpenInDsh } from './open-in-dsh.tsx'
import { happeningsOf, type Owner } from './owner.ts'
import { type Held, type Reading, readWhole } from './use-excerpt.ts'

interface ConversationViewProps {
  reading: Reading
  session: DshSession
  owner?: Owner
  folder?: string
  /** Shown while nothing has been said. */
  children: ReactNode
}

export function ConversationView({ reading, session, owner, folder, children }: ConversationViewProps): ReactNode {
  const text = useText()
  const { t } = text
  const { place, held, refusal, jumpTo } = reading
  const [showsSteps, setShowsSteps] = useState(false)
  const entries = useMemo(() => (held ? entriesOf(held, owner ? happeningsOf(owner) : {}) : []), [held, owner])
  const whole = async (): Promise<string> => asMarkdown(await readWhole(place), text)
  const commands = [
    {
      id: 'copy conversation',
      label: t('conversation.copyAll'),
      icon: Copy,
      perform: async () => navigator.clipboard.writeText(await whole()),
    },
    {
      id: 'export conversation',
      label: t('sessions.export'),
      icon: Download,
      perform: async () => download('conversation.md', await whole()),
    },
  ]
  const isSilent = held && entries.length === 0 && held.from === 0 && !held.hasLater
  return (
    <>
      <div className="px-4 pt-3 empty:hidden">
        <Problems refusal={refusal} />
      </div>
      {held && !isSilent && (
        <div className="relative flex items-center gap-0.5 border-b py-1.5 pr-2 pl-4 text-small whitespace-nowrap text-muted">
          <FindBox place={place} position={typeof held.target === 'number' ? held.target : undefined} onFind={jumpTo} />
          <Tick checked={showsSteps} onTick={setShowsSteps} title={t('sessions.stepsHint')}>
            {t('sessions.steps')}
          </Tick>
          <OpenInDsh session={session} />
          {commands.map((command) => (
            <CommandButton key={command.id} command={command} isIconOnly />
          ))}
        </div>
      )}
      {!held && !refusal && (
        <p className="m-auto text-muted transition-opacity delay-300 starting:opacity-0">{t('conversation.reading')}</p>
      )}
      {held && <Gaps held={held} />}
      {isSilent && children}
      {held && !isSilent && (
        <EntryList
          key={held.opening}
          reading={{ ...reading, held }}
          entries={entries}
          owner={owner}
          folder={folder}
          showsSteps={showsSteps}
        />
      )}
    </>
  )
}

/** What the log holds and the viewer cannot show. */
function Gaps({ held: { skipped, isNewer } }: { held: Held }): ReactNode {
  const { t } = useText()
  const gaps = joinFacts(
    isNewer && t('conversation.gaps.newer'),
    skipped.damaged > 0 && t('conversation.gaps.damaged', { count: skipped.damaged }),
    skipped.unknown > 0 && t('conversation.gaps.unknown', { count: skipped.unknown }),
  )
  return (
    gaps && (
      <p className="flex gap-1.5 border-b bg-shade px-4 py-1.5 text-small text-muted">
        <TriangleAlert aria-hidden className="mt-px" />
        {joinFacts(gaps, t('conversation.gaps.hint'))}
      </p>
    )
  )
}
