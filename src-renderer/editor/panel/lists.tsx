// Findings as lists, for the side panel and the dialogs alike.
import { clsx } from 'clsx'
import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Effect } from '#shared/run/revision.ts'
import { CodeList } from '../../components/code-list.tsx'
import { StatusIcon } from '../../components/status-icon.tsx'
import { useText } from '../../text/use-text.ts'
import type { Fault } from '../state/findings.ts'
import { useEditor } from '../state/store.ts'
import { faultText, ownerOf } from '../words.ts'

const MOST_LISTED = 30

/** A large plan can have thousands of anything. */
export function CappedList<Entry>({
  entries,
  children,
}: {
  entries: Entry[]
  children: (entry: Entry) => ReactNode
}): ReactNode {
  const { t } = useText()
  return (
    <ul className="space-y-0.5">
      {entries.slice(0, MOST_LISTED).map((entry, index) => (
        <li key={index}>{children(entry)}</li>
      ))}
      {entries.length > MOST_LISTED && (
        <li className="text-muted">{t('list.more', { count: entries.length - MOST_LISTED })}</li>
      )}
    </ul>
  )
}

export const ROW_BUTTON =
  '-mx-1.5 flex w-[calc(100%+0.75rem)] gap-2 rounded-md px-1.5 py-1 text-left -outline-offset-2 hover:bg-hover'

export function FaultList({ onChoose }: { onChoose: (fault: Fault) => void }): ReactNode {
  const text = useText()
  const faults = useEditor(({ findings }) => findings.faults)
  const plan = useEditor((state) => state.plan)
  return (
    <CappedList entries={faults}>
      {(fault) => (
        <button type="button" className={ROW_BUTTON} onClick={() => onChoose(fault)}>
          <TriangleAlert aria-hidden className="mt-0.75 text-bad" />
          <span className="min-w-0">
            {fault.part !== 'plan' && <strong className="mr-1.5 font-semibold">{ownerOf(text, plan, fault)}</strong>}{' '}
            {faultText(text, fault)}
          </span>
        </button>
      )}
    </CappedList>
  )
}

export function EffectList({ effects }: { effects: Effect[] }): ReactNode {
  const { say } = useText()
  return (
    <CappedList entries={effects.toSorted((a, b) => Number(b.disruptive) - Number(a.disruptive))}>
      {({ disruptive, message }) => (
        <p className={clsx('flex gap-2', disruptive && 'text-needs')}>
          <StatusIcon status={disruptive ? 'needs' : 'idle'} className={clsx('mt-0.75', !disruptive && 'scale-50')} />
          <span className="min-w-0">{say(message)}</span>
        </p>
      )}
    </CappedList>
  )
}

export function Commands(): ReactNode {
  const { t } = useText()
  const commands = useEditor(({ findings }) => findings.commands)
  return commands.length > 0 ? (
    <CodeList items={commands} />
  ) : (
    <p className="text-muted">{t('editor.overview.noCommands')}</p>
  )
}
