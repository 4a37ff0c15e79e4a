// A conversation with its tools: find, the switch for steps, and export.
import { Download } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import type { ConversationMessage } from '#shared/conversation.ts'
import { IconButton } from '../../components/button.tsx'
import { Tick } from '../../components/tick.tsx'
import { download } from '../../text/download.ts'
import { useText } from '../../text/use-text.ts'
import { asMarkdown } from './as-markdown.ts'
import { entriesOf } from './entries.ts'
import { EntryList } from './entry-list.tsx'
import type { Owner } from './entry-row.tsx'
import { FindBox } from './find-box.tsx'

interface ConversationViewProps {
  messages: ConversationMessage[]
  owner?: Owner
  folder?: string
  /** The position of a message to open at. */
  opensAt?: number
  /** Shown while nothing has been said. */
  children: ReactNode
}

export function ConversationView({ messages, owner, folder, opensAt, children }: ConversationViewProps): ReactNode {
  const text = useText()
  const [position, setPosition] = useState(opensAt)
  const [showsSteps, setShowsSteps] = useState(false)
  const handIns = owner?.task.attempt?.handIns
  const entries = useMemo(() => entriesOf(messages, handIns ?? []), [messages, handIns])
  if (entries.length === 0) return children
  return (
    <>
      <div className="flex items-center gap-2 border-b px-4 py-1.5 text-small whitespace-nowrap text-muted">
        <FindBox messages={messages} position={position} onFind={setPosition} />
        <Tick checked={showsSteps} onTick={setShowsSteps} title={text.t('sessions.stepsHint')}>
          {text.t('sessions.steps')}
        </Tick>
        <IconButton
          icon={Download}
          label={text.t('sessions.export')}
          onClick={() => download('conversation.md', asMarkdown(messages, text))}
        />
      </div>
      <EntryList
        key={`${position} ${showsSteps}`}
        entries={entries}
        owner={owner}
        folder={folder}
        showsSteps={showsSteps}
        sought={position === undefined ? undefined : { position, message: messages[position] }}
      />
    </>
  )
}
