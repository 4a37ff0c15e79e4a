import type { ReactNode } from 'react'
import { cycleFacts, type MirrorBoard, type MirroredCycle } from '#shared/mirror.ts'
import { Markdown } from '../components/markdown.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { Disclosure } from '../components/disclosure.tsx'
import { hrefOf } from '../state/location.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

/** The open ones first, and the newest first among them. */
export function CycleList({ board, cycles }: { board: MirrorBoard; cycles: MirroredCycle[] }): ReactNode {
  const text = useText()
  const shown = new Set<string | undefined>(board.cards.map(({ key }) => key))
  const ordered = cycles.toReversed().toSorted((a, b) => Number(a.closed) - Number(b.closed))
  return (
    <ul className="space-y-2.5">
      {ordered.map((cycle) => (
        <li key={cycle.id} className="flex gap-2">
          <StatusIcon status={cycle.closed ? 'good' : 'idle'} className="mt-0.75" />
          <div className="min-w-0 grow wrap-anywhere">
            {shown.has(cycle.task) ? (
              <a href={hrefOf({ screen: 'teams', team: board.key, task: cycle.task })} className="link">
                {cycle.objective}
              </a>
            ) : (
              cycle.objective
            )}
            <p className="text-small text-muted">{joinFacts(cycle.id, ...cycleFacts(cycle, text))}</p>
            {cycle.lessons.length > 0 && (
              <Disclosure summary={<span className="text-small text-muted">{text.t('mirror.cycle.lessons')}</span>}>
                <Markdown text={cycle.lessons.join('\n\n')} />
              </Disclosure>
            )}
          </div>
        </li>
      ))}
    </ul>
  )
}
