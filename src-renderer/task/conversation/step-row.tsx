import { clsx } from 'clsx'
import {
  FilePen,
  FilePlus,
  FileText,
  type LucideIcon,
  Maximize2,
  MessageCircleQuestion,
  MessageSquare,
  ScrollText,
  Search,
  Signpost,
  SquareTerminal,
  Undo2,
  Workflow,
  Wrench,
} from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { Toggle } from '../../components/disclosure.tsx'
import { LineCounts } from '../../components/line-counts.tsx'
import { Output } from '../../components/output.tsx'
import { StatusIcon } from '../../components/status-icon.tsx'
import { useText } from '../../text/use-text.ts'
import type { Step } from './entries.ts'
import { type DiffLine, isTeamwork, readToolUse, relativeTo, type Verb } from './tool-use.ts'

const ICONS: Record<Verb, LucideIcon> = {
  read: FileText,
  write: FilePlus,
  edit: FilePen,
  run: SquareTerminal,
  search: Search,
  ask: MessageCircleQuestion,
  widen: Maximize2,
  post: MessageSquare,
  restore: Undo2,
  propose: Workflow,
  artifact: ScrollText,
  decide: Signpost,
  other: Wrench,
}

const LINE_LOOKS: Record<DiffLine['sign'], string> = { '+': 'bg-good-soft', '-': 'bg-bad-soft', ' ': 'text-muted' }
/** Their subject is a sentence, not code. */
const SPOKEN = new Set<Verb>(['ask', 'post', 'propose', 'decide'])
const MOST_DIFF_LINES = 1000

interface StepRowProps {
  step: Step
  /** Paths are shown relative to it. */
  lane?: string
  isSought: boolean
  toggled: boolean
  onToggle: () => void
}

export function StepRow(props: StepRowProps): ReactNode {
  const { t } = useText()
  const { message } = props.step
  if (message.kind === 'tool-call') return <ToolCall {...props} />
  return (
    <p className="border-l-2 pl-2.5 text-small whitespace-pre-wrap text-muted">
      {message.kind === 'context' && <strong className="block font-semibold">{t('conversation.context')}</strong>}
      {message.text.trim()}
    </p>
  )
}

function ToolCall({ step: { message, result }, lane, isSought, toggled, onToggle }: StepRowProps): ReactNode {
  const { t } = useText()
  const { verb, subject, detail, diff } = useMemo(() => readToolUse(message), [message])
  const failed = result?.tool?.failed === true
  const isForTeam = isTeamwork(verb)
  // What changed or said something, or went wrong, shows at once. What only looked waits to be asked for.
  const startsOpen = isSought || failed || diff !== undefined || verb === 'run' || isForTeam
  const isOpen = startsOpen !== toggled
  const count = (sign: DiffLine['sign']): number => diff?.filter((line) => line.sign === sign).length ?? 0
  const Icon = ICONS[verb]
  return (
    <div className="divide-y overflow-hidden rounded-lg border bg-card">
      <Toggle open={isOpen} onToggle={onToggle} className="bg-shade px-2.5 py-1 text-small">
        <Icon aria-hidden className="text-muted" />
        <span className={isForTeam ? 'shrink-0 font-semibold' : 'sr-only'}>
          {isForTeam ? t(`conversation.tool.${verb}`) : message.tool?.name}
        </span>
        <code
          className={clsx(
            'min-w-0 grow',
            SPOKEN.has(verb) && 'font-sans text-small',
            isOpen ? 'whitespace-pre-wrap' : 'truncate',
          )}
        >
          {lane && verb !== 'run' ? relativeTo(lane, subject) : subject}
        </code>
        {diff && !failed && <LineCounts changes={[{ added: count('+'), removed: count('-') }]} />}
        {failed && <StatusIcon status="bad" label={t('ui.checks.failed')} />}
      </Toggle>
      {isOpen && detail && <p className="px-2.5 py-1.5 text-small whitespace-pre-wrap">{detail}</p>}
      {isOpen && diff && <Diff lines={diff} />}
      {isOpen && verb === 'other' && <Output text={message.text} className="whitespace-pre-wrap text-muted" />}
      {isOpen && result?.text && (failed || verb === 'propose' || !(diff || isForTeam)) && (
        <Output text={result.text} fromEnd={verb === 'run'} className={clsx(failed && 'whitespace-pre-wrap')} />
      )}
    </div>
  )
}

function Diff({ lines }: { lines: DiffLine[] }): ReactNode {
  const { t } = useText()
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
    <pre tabIndex={0} className="grid max-h-56 overflow-auto -outline-offset-2">
      {lines.slice(0, MOST_DIFF_LINES).map(({ sign, text }, index) => (
        <span key={index} className={clsx('flex gap-1.5 px-2.5', LINE_LOOKS[sign])}>
          <span className="text-muted select-none">{sign}</span>
          {text}
        </span>
      ))}
      {lines.length > MOST_DIFF_LINES && (
        <span className="px-2.5 text-muted">{t('list.more', { count: lines.length - MOST_DIFF_LINES })}</span>
      )}
    </pre>
  )
}
