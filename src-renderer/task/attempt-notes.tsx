// What is worth knowing about an attempt whichever tab is open.
import { Layers, type LucideIcon, NotebookPen, Repeat, Route } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Run, Task } from '#shared/run/run.ts'
import { latestNote } from '../room/posts.ts'
import { foldsOf, tasksIn } from '../rounds/folds.ts'
import { hrefOf } from '../state/location.ts'
import { formatMoment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

export function AttemptNotes({ run, task }: { run: Run; task: Task }): ReactNode {
  const text = useText()
  const { t } = text
  const { usesFallback, seat, fullSessions = [] } = task.attempt ?? {}
  const note = latestNote(run, task)
  const folds = [...foldsOf(run.tasks).rounds].filter(([, rounds]) => tasksIn(rounds).some(({ id }) => id === task.id))
  return (
    <ul className="space-y-0.5 px-4 py-1 text-small text-muted empty:hidden">
      {folds.map(([first, rounds]) => (
        <Line key={first} icon={Repeat}>
          <a href={hrefOf({ screen: 'run', run: run.id, panel: { kind: 'rounds', task: first } })} className="link">
            {t('ui.rounds.all', { task: rounds[0]?.check.title ?? first })}
          </a>
        </Line>
      ))}
      {usesFallback && <Line icon={Route}>{t('ui.attempt.fallback', { model: seat?.route.model ?? '' })}</Line>}
      {fullSessions.length > 0 && (
        <Line icon={Layers}>{t('ui.attempt.handover', { number: fullSessions.length + 1 })}</Line>
      )}
      {note && (
        <Line icon={NotebookPen}>
          <span title={note.text} className="line-clamp-3">
            {t('ui.room.noteAt', { time: formatMoment(text, note.at) })} <span className="text-ink">{note.text}</span>
          </span>
        </Line>
      )}
    </ul>
  )
}

function Line({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }): ReactNode {
  return (
    <li className="flex gap-1.5">
      <Icon aria-hidden className="mt-0.5 size-3" />
      <span className="min-w-0">{children}</span>
    </li>
  )
}
