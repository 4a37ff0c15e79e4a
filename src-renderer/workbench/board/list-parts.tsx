// What the board's lists have in common.
import { clsx } from 'clsx'
import { CalendarClock, CalendarX } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Paged } from '#shared/api/board.ts'
import { isOverdue } from '#shared/workbench/card-standing.ts'
import { Button } from '../../components/button.tsx'
import { Problems } from '../../components/problems.tsx'
import { TextBox } from '../../components/text-box.tsx'
import { useUnsentText } from '../../state/unsent-text.ts'
import { useAction } from '../../state/use-action.ts'
import { useText } from '../../text/use-text.ts'
import { dateFormatFor } from '../../text/intl.ts'

export const PAGE = 20

export function GroupHeading({ title, total }: { title: string; total?: number }): ReactNode {
  const { language } = useText()
  return (
    <h2 className="text-small font-semibold">
      {title} <span className="ml-1 font-normal text-muted tabular-nums">{total?.toLocaleString(language)}</span>
    </h2>
  )
}

export function ShowMore({ page, onMore }: { page?: Paged<unknown>; onMore: () => void }): ReactNode {
  const { t, language } = useText()
  if (!page || page.total <= page.rows.length) return null
  return (
    <Button look="quiet" className="w-full" onClick={onMore}>
      {t('board.more', { left: (page.total - page.rows.length).toLocaleString(language) })}
    </Button>
  )
}

interface QuickAddProps {
  label: string
  /** Names the unsent text. */
  place: string
  add: (text: string) => Promise<unknown>
}

/** It is empty at once, for the next one. What is refused comes back. */
export function QuickAdd({ label, place, add }: QuickAddProps): ReactNode {
  const [text, setText] = useUnsentText(`board ${place}`)
  const adding = useAction(async () => {
    setText('')
    await add(text).catch((error: unknown) => {
      setText(text)
      throw error
    })
  })
  return (
    <div className="space-y-1.5">
      <TextBox label={label} value={text} onText={setText} onEnter={() => text.trim() && adding.start()} />
      <Problems refusal={adding.refusal} />
    </div>
  )
}

export function Due({ due, today, isDone }: { due?: string; today: string; isDone: boolean }): ReactNode {
  const { t, language } = useText()
  if (due === undefined) return null
  const isLate = !isDone && isOverdue({ due }, today)
  const Icon = isLate ? CalendarX : CalendarClock
  const style = due.slice(0, 4) === today.slice(0, 4) ? 'day' : 'dayOfYear'
  const date = dateFormatFor(language, style).format(new Date(`${due}T12:00`))
  return (
    <span className={clsx('inline-flex items-center gap-1', isLate && 'text-bad')}>
      <Icon aria-hidden />
      {isLate ? t('board.overdue', { date }) : due === today ? t('board.today') : date}
    </span>
  )
}
