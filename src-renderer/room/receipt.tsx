import { Check, CircleSlash, Clock, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Post, Run } from '#shared/run/run.ts'
import { formatMoment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { type Fate, fateOf } from './posts.ts'

const ICONS: Record<Fate, LucideIcon> = { read: Check, waiting: Clock, expired: CircleSlash }

/** Whether a post to a task has reached its member. */
export function Receipt({ run, post }: { run: Run; post: Post }): ReactNode {
  const text = useText()
  const fate = fateOf(run, post)
  const Icon = ICONS[fate]
  return (
    <span title={text.t(`ui.message.${fate}Hint`)} className="flex shrink-0 items-center gap-1 text-muted">
      <Icon aria-hidden className="size-3" />
      {text.t(`ui.message.${fate}`, { time: formatMoment(text, post.delivered?.at ?? post.at) })}
    </span>
  )
}
