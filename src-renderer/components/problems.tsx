import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { createPortal } from 'react-dom'
import type { Place, Refusal } from '#shared/problem.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { IconButton } from './button.tsx'
import { Sentence } from './sentence.tsx'
import { StatusIcon } from './status-icon.tsx'

/** Every fault of a refusal, each with its place. `children` is the way out, where a button can offer one. */
export function Problems({ refusal, children }: { refusal?: Refusal; children?: ReactNode }): ReactNode {
  if (!refusal) return null
  return (
    <div role="alert" className="space-y-2 rounded-lg bg-bad-soft px-3 py-2.5">
      <ul className="space-y-2">
        {refusal.problems.map(({ message, place }, index) => (
          <li key={index} className="flex gap-2">
            <StatusIcon status="bad" className="mt-0.75" />
            <div className="min-w-0">
              <p className="whitespace-pre-wrap">
                <Sentence message={message} />
              </p>
              {place && <PlaceLine place={place} />}
            </div>
          </li>
        ))}
      </ul>
      {children}
    </div>
  )
}

function PlaceLine({ place: { path, line, column } }: { place: Place }): ReactNode {
  const { t } = useText()
  const position = line !== undefined && t('ui.problem.position', { line, column: column ?? 1 })
  return <code className="block text-muted">{joinFacts(position, path)}</code>
}

/** For a control with no room beside it. It stays until it is dismissed. */
export function ProblemToast({ refusal, onDismiss }: { refusal?: Refusal; onDismiss: () => void }): ReactNode {
  const { t } = useText()
  if (!refusal) return null
  return createPortal(
    <div className="floating fixed bottom-10 left-4 flex max-h-96 max-w-[min(32rem,100vw-2rem)] items-start gap-1 overflow-auto p-1">
      <Problems refusal={refusal} />
      <IconButton icon={X} label={t('ui.common.dismiss')} onClick={onDismiss} />
    </div>,
    document.body,
  )
}
