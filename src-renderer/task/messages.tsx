// What the person has told the task's member, whether it has been read, and the field for saying more.
import type { ReactNode } from 'react'
import { isFinished } from '#shared/run/lookup.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { Receipt } from '../room/receipt.tsx'
import { hasEnded } from '../run/standing.ts'
import { useText } from '../text/use-text.ts'
import { Composer } from './composer.tsx'

function showLatest(item: HTMLElement | null): void {
  item?.parentElement?.scrollTo({ top: item.parentElement.scrollHeight })
}

export function Messages({ run, task }: { run: Run; task: Task }): ReactNode {
  const text = useText()
  const posts = run.posts.filter(({ kind, from, to }) => kind === 'message' && !from && to?.task === task.id)
  return (
    <div className="shrink-0 space-y-2 border-t px-4 py-2.5 empty:hidden">
      {posts.length > 0 && (
        <ul
          // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
          tabIndex={0}
          aria-label={text.t('ui.message.sent')}
          className="max-h-24 space-y-1 overflow-y-auto text-small"
        >
          {posts.map((post) => (
            <li key={post.id} ref={showLatest} className="flex items-start gap-3">
              <span className="min-w-0 grow whitespace-pre-wrap">{post.text}</span>
              <Receipt run={run} post={post} />
            </li>
          ))}
        </ul>
      )}
      {!hasEnded(run) && !isFinished(task) && (
        <Composer run={run} task={task} draftKey={`message ${run.id} ${task.id}`} />
      )}
    </div>
  )
}
