// What the person has told the task's member, whether it has been read, and the field for saying more.
import { Check, CircleSlash, Clock } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import { openGates } from '#shared/run/gate.ts'
import { isFinished } from '#shared/run/lookup.ts'
import type { Post, Run, Task } from '#shared/run/run.ts'
import { Button } from '../components/button.tsx'
import { Problems } from '../components/problems.tsx'
import { TextBox } from '../components/text-box.tsx'
import { call } from '../engine/connection.ts'
import { hasEnded } from '../run/standing.ts'
import { useShortcut } from '../state/shortcuts.ts'
import { useUnsentText } from '../state/unsent-text.ts'
import { useAction } from '../state/use-action.ts'
import { formatMoment } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

const FATE_ICONS = { read: Check, waiting: Clock, expired: CircleSlash }

function fateOf({ delivered, to }: Post, task: Task): keyof typeof FATE_ICONS {
  if (delivered) return 'read'
  return isFinished(task) || (to.attempt !== undefined && to.attempt !== task.attempt?.id) ? 'expired' : 'waiting'
}

function showLatest(item: HTMLElement | null): void {
  item?.parentElement?.scrollTo({ top: item.parentElement.scrollHeight })
}

export function Messages({ run, task }: { run: Run; task: Task }): ReactNode {
  const text = useText()
  const posts = run.posts.filter(({ kind, to }) => kind === 'message' && to.task === task.id)
  return (
    <div className="shrink-0 space-y-2 border-t px-4 py-2.5 empty:hidden">
      {posts.length > 0 && (
        <ul
          // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
          tabIndex={0}
          aria-label={text.t('ui.message.sent')}
          className="max-h-24 space-y-1 overflow-y-auto text-small"
        >
          {posts.map((post) => {
            const fate = fateOf(post, task)
            const Icon = FATE_ICONS[fate]
            return (
              <li key={post.id} ref={showLatest} className="flex items-start gap-3">
                <span className="min-w-0 grow whitespace-pre-wrap">{post.text}</span>
                <span title={text.t(`ui.message.${fate}Hint`)} className="flex shrink-0 items-center gap-1 text-muted">
                  <Icon aria-hidden className="size-3" />
                  {text.t(`ui.message.${fate}`, { time: formatMoment(text, post.delivered?.at ?? post.at) })}
                </span>
              </li>
            )
          })}
        </ul>
      )}
      {!hasEnded(run) && !isFinished(task) && <Composer run={run} task={task} />}
    </div>
  )
}

function Composer({ run, task }: { run: Run; task: Task }): ReactNode {
  const { t } = useText()
  const field = useRef<HTMLTextAreaElement>(null)
  const [draft, setDraft] = useUnsentText(`message ${run.id} ${task.id}`)
  // Cleared at once, so that the next message can be typed, and put back if this one did not go.
  const sending = useAction(async (words: string) => {
    setDraft('')
    await call('sendMessage', { run: run.id, task: task.id, text: words }).catch((error: unknown) => {
      setDraft([words, field.current?.value].filter(Boolean).join('\n'))
      throw error
    })
  })
  useShortcut('message', () => field.current?.focus())
  const isEmpty = draft.trim() === ''
  const send = (): void => {
    if (!isEmpty) sending.start(draft)
    field.current?.focus()
  }
  const member = task.attempt?.member ?? (task.candidates.length === 1 ? task.candidates[0] : undefined)
  const awaitsAcceptance = openGates(run).some(
    ({ subject }) => subject.kind === 'acceptance' && subject.task === task.id,
  )
  return (
    <>
      <Problems refusal={sending.refusal} />
      {awaitsAcceptance && !isEmpty && <p className="text-small text-muted">{t('ui.message.sendsBack')}</p>}
      <div className="flex items-end gap-2">
        <TextBox
          ref={field}
          label={member ? t('ui.message.tell', { member }) : t('ui.message.tellWhoever')}
          value={draft}
          onText={setDraft}
          onEnter={send}
        />
        <Button look="primary" disabled={isEmpty} onClick={send}>
          {t('ui.message.send')}
        </Button>
      </div>
    </>
  )
}
