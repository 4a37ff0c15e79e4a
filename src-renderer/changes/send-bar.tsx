// Under the diff: the comments that wait to be sent, and afterwards the tasks that act on them.
import { Send, Trash2, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { isFinished } from '#shared/run/lookup.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { Button, IconButton } from '../components/button.tsx'
import { Toggle } from '../components/disclosure.tsx'
import { Problems } from '../components/problems.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { openTask } from '../state/navigation.ts'
import { useAction } from '../state/use-action.ts'
import { useTaskNews } from '../task/task-summary.tsx'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { type Comment, forget, send, takesComments, useComments, wordsOf } from './comments.ts'

interface SendBarProps {
  run: Run
  task?: Task
  onShow: (path: string) => void
}

export function SendBar({ run, task, onShow }: SendBarProps): ReactNode {
  const { t } = useText()
  const scope = { run: run.id, task: task?.id }
  const all = useComments(scope)
  const pending = all.filter(wordsOf)
  const [isListed, setIsListed] = useState(false)
  const [recipients, setRecipients] = useState<string[]>([])
  const sending = useAction(async () => setRecipients(await send(scope, all)))
  const canSend = takesComments(run, task)
  const effect = task && !isFinished(task) ? 'message' : task ? 'repair' : 'repairs'

  return (
    <footer className="shrink-0 space-y-2 border-t px-4 py-2 empty:hidden">
      {recipients.length > 0 && (
        <section aria-label={t('changes.send.sent')} aria-live="polite" className="flex items-start gap-3">
          <strong className="py-1 font-semibold whitespace-nowrap">{t('changes.send.sent')}</strong>
          <ul className="max-h-24 min-w-0 grow overflow-y-auto">
            {recipients.map((id) => (
              <Recipient key={id} run={run} id={id} />
            ))}
          </ul>
          <IconButton icon={X} label={t('ui.common.dismiss')} onClick={() => setRecipients([])} />
        </section>
      )}
      {pending.length > 0 && (
        <>
          {isListed && <PendingList comments={pending} onShow={onShow} />}
          <Problems refusal={sending.refusal} />
          <div className="flex items-center gap-3">
            <div className="min-w-0 grow">
              <Toggle open={isListed} onToggle={() => setIsListed(!isListed)} className="font-semibold">
                {t('changes.send.pending', { count: pending.length })}
              </Toggle>
              <p className="text-small text-muted">{t(`changes.send.effect.${canSend ? effect : 'closed'}`)}</p>
            </div>
            {canSend ? (
              <Button look="primary" icon={Send} busy={sending.busy} onClick={() => sending.start()}>
                {t('changes.send.send')}
              </Button>
            ) : (
              <Button onClick={() => forget(all)}>{t('changes.send.drop')}</Button>
            )}
          </div>
        </>
      )}
    </footer>
  )
}

function PendingList({ comments, onShow }: { comments: Comment[] } & Pick<SendBarProps, 'onShow'>): ReactNode {
  const { t } = useText()
  return (
    <ul className="max-h-40 overflow-y-auto border-b pb-2">
      {comments.map((comment) => (
        <li key={comment.id} className="flex items-center gap-2">
          <button type="button" onClick={() => onShow(comment.path)} className="min-w-0 grow truncate text-left">
            <code className="mr-2 text-muted">
              {comment.path}:{comment.line}
            </code>
            {wordsOf(comment)}
          </button>
          <IconButton icon={Trash2} label={t('changes.comment.delete')} onClick={() => forget([comment])} />
        </li>
      ))}
    </ul>
  )
}

function Recipient({ run, id }: { run: Run; id: string }): ReactNode {
  const { t } = useText()
  const summary = useTaskNews(run.id, run.dsh, id)
  if (!summary) return null
  const { task, status, news } = summary
  return (
    <li className="flex items-center gap-1.5 py-1">
      <StatusIcon status={status} />
      <button type="button" className="link truncate" onClick={() => openTask(run.id, id)}>
        {task.title}
      </button>
      <span className="flex-1 truncate text-muted">
        {joinFacts(task.attempt?.member ?? task.member, news ?? t(`taskState.${task.state}`))}
      </span>
    </li>
  )
}
