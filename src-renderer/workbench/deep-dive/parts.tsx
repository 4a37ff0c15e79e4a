// What the blocks are made of.
import { type ReactNode, useState } from 'react'
import type { Change } from '#shared/api/api.ts'
import type { Refusal } from '#shared/problem.ts'
import type { RunEvent } from '#shared/run/events.ts'
import { DIVE_LIMITS, type TaskPlace } from '#shared/workbench/deep-dive.ts'
import { Button } from '../../components/button.tsx'
import { Problems } from '../../components/problems.tsx'
import { type Status, StatusIcon } from '../../components/status-icon.tsx'
import { hrefOf } from '../../state/location.ts'
import { formatMoment } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'

export const hasEvent = (change: Change, ...types: RunEvent['type'][]): boolean =>
  change.type === 'run' && change.events.some(({ type }) => types.includes(type))

export function Figures({ figures }: { figures: [label: string, value: number | string][] }): ReactNode {
  const { language } = useText()
  return (
    <dl className="flex flex-wrap gap-2">
      {figures.map(([label, value]) => (
        <div key={label} className="grow basis-28 rounded-lg border bg-card px-3 py-2">
          <dt className="text-small text-muted">{label}</dt>
          <dd className="text-title font-semibold tabular-nums">{value.toLocaleString(language)}</dd>
        </div>
      ))}
    </dl>
  )
}

/** In place of a block that has not been read. */
export function Unread({ refusal }: { refusal?: Refusal }): ReactNode {
  const { t } = useText()
  return refusal ? <Problems refusal={refusal} /> : <p className="text-muted">{t('ui.common.loading')}</p>
}

interface RowsProps<Item> {
  items: readonly Item[]
  keyOf: (item: Item) => string
  children: (item: Item) => ReactNode
}

/** A page at a time, however many there are. */
export function Rows<Item>({ items, keyOf, children }: RowsProps<Item>): ReactNode {
  const { t } = useText()
  const [shown, setShown] = useState<number>(DIVE_LIMITS.page)
  return (
    <>
      <ul className="divide-y empty:hidden">
        {items.slice(0, shown).map((item) => (
          <li key={keyOf(item)} className="py-2">
            {children(item)}
          </li>
        ))}
      </ul>
      {items.length > shown && <Button onClick={() => setShown(shown + DIVE_LIMITS.page)}>{t('deepDive.more')}</Button>}
    </>
  )
}

export function PlaceLink({ place: { run, task, title } }: { place: TaskPlace }): ReactNode {
  const panel = task === undefined ? undefined : ({ kind: 'task', task } as const)
  return (
    <a href={hrefOf({ screen: 'run', run, panel })} className="min-w-0 truncate font-medium hover:underline">
      {title}
    </a>
  )
}

export function When({ at }: { at: number }): ReactNode {
  return <span className="ml-auto shrink-0 text-small text-muted tabular-nums">{formatMoment(useText(), at)}</span>
}

/** What came of something that a person asked for. */
export function Outcome({ status = 'good', lines }: { status?: Status; lines: string[] }): ReactNode {
  return (
    <output className="flex gap-2 empty:hidden">
      {lines.length > 0 && (
        <>
          <StatusIcon status={status} className="mt-0.75" />
          <span className="min-w-0 whitespace-pre-line wrap-anywhere">{lines.join('\n')}</span>
        </>
      )}
    </output>
  )
}
