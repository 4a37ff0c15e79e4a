// What has happened to the plan that the person did not do themselves. It shows below the canvas, so that its
// coming moves nothing under the mouse.
import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { useShallow } from 'zustand/react/shallow'
import type { MessageKey } from '#shared/i18n/message.ts'
import { byName } from '#shared/plan/fields.ts'
import { captainsWork } from '#shared/run/captain.ts'
import { lockOf } from '#shared/run/revision.ts'
import { Button, IconButton } from '../components/button.tsx'
import { Banner } from '../components/layout.tsx'
import { hasEnded } from '../run/standing.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { CappedList } from './panel/lists.tsx'
import { keepAsFollowUp, putBack } from './state/commands.ts'
import { taskIn } from './state/locks.ts'
import { editor, update, useEditor } from './state/store.ts'
import { differenceText } from './words.ts'

const TOO_LATE: ReadonlySet<MessageKey> = new Set(['plan.finished', 'plan.startedRemoved', 'plan.startedRewired'])

export function Notices(): ReactNode {
  const text = useText()
  const { t, say } = text
  const { conflicts, incoming, leftOut, base } = useEditor(
    useShallow(({ conflicts, incoming, leftOut, base }) => ({ conflicts, incoming, leftOut, base })),
  )
  const isOver = useEditor(({ run }) => run !== undefined && hasEnded(run))
  const isWithCaptain = useEditor(({ run }) => run?.phase === 'staged' && captainsWork(run) !== undefined)
  const late = useEditor(({ findings }) => findings.faults).flatMap(({ message: { key, params } }) =>
    TOO_LATE.has(key) && typeof params?.id === 'string' ? params.id : [],
  )
  const plans = base ? [base.plan, editor().plan] : []
  const news = new Set(incoming.map((difference) => differenceText(text, difference, ...plans)))
  const dismiss = (key: 'incoming' | 'leftOut'): ReactNode => (
    <IconButton
      icon={X}
      label={t('ui.common.dismiss')}
      className="-my-1 self-start"
      onClick={() => update({ [key]: [] })}
    />
  )
  return (
    <div
      aria-live="polite"
      className="relative max-h-[40%] shrink-0 space-y-2 overflow-y-auto border-t px-4 py-2.5 empty:border-0 empty:p-0"
    >
      {isOver && (
        <Banner status="paused" title={t('editor.notice.over')}>
          {t('editor.notice.overHint')}
        </Banner>
      )}
      {isWithCaptain && !isOver && (
        <Banner status="active" title={t('editor.captainAtWork')}>
          {t('editor.captainAtWorkHint')}
        </Banner>
      )}
      {conflicts.length > 0 && (
        <Banner
          status="needs"
          title={t('editor.clash.title')}
          action={<Button onClick={() => update({ dialog: 'clash' })}>{t('editor.clash.open')}</Button>}
        >
          {t('editor.clash.count', { count: conflicts.length })}
        </Banner>
      )}
      {!isOver && [...new Set(late)].map((id) => <Overtaken key={id} id={id} />)}
      {news.size > 0 && (
        <Banner status="active" title={t('editor.notice.merged')} action={dismiss('incoming')}>
          {t('editor.notice.mergedHint')} {joinFacts(...news)}
        </Banner>
      )}
      {leftOut.length > 0 && (
        <Banner status="needs" title={t('editor.notice.leftOut')} action={dismiss('leftOut')}>
          <CappedList entries={leftOut}>
            {({ message, place }) => (
              <>
                {say(message)}{' '}
                <code className="text-muted">
                  {joinFacts(
                    place?.line !== undefined &&
                      t('ui.problem.position', { line: place.line, column: place.column ?? 1 }),
                    place?.path,
                  )}
                </code>
              </>
            )}
          </CappedList>
        </Banner>
      )}
    </div>
  )
}

/** The run got to a task before the edit of it was applied. */
function Overtaken({ id }: { id: string }): ReactNode {
  const { t } = useText()
  const task = useEditor(({ run }) => taskIn(run, id)?.title ?? id)
  const isDone = useEditor(({ run }) => lockOf(taskIn(run, id)) === 'all')
  const isRemoved = useEditor(({ plan }) => !byName(plan.tasks).has(id))
  const why = isRemoved ? 'removed' : isDone ? 'changed' : 'rewired'
  return (
    <Banner
      status="needs"
      title={t(isDone ? 'editor.late.ended' : 'editor.late.started', { task })}
      action={
        <div className="flex gap-2">
          {why === 'changed' && <Button onClick={() => keepAsFollowUp(id)}>{t('editor.late.followUp')}</Button>}
          <Button onClick={() => putBack(id)}>{t('editor.late.putBack')}</Button>
        </div>
      }
    >
      {t(`editor.late.${why}`)}
    </Banner>
  )
}
