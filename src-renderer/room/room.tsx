// Everything that was said in a run, in order, and a field for saying more.
import { MessagesSquare } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { isFinished } from '#shared/run/lookup.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { EmptyState } from '../components/layout.tsx'
import { hasEnded } from '../run/standing.ts'
import { Composer } from '../task/composer.tsx'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { PostRow } from './post-row.tsx'
import { isForPerson } from './posts.ts'
import { markRead } from './unread.ts'

/** An approval has no member to read it. */
const canBeTold = (task: Task): boolean => !isFinished(task) && task.kind !== 'approval'

export function Room({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const { id, posts } = run
  useEffect(() => markRead({ id, posts }), [id, posts])
  const canWrite = !hasEnded(run) && run.tasks.some(canBeTold)
  return (
    <>
      {/* A reversed column opens at its end, and stays there until the reader scrolls away. */}
      <div
        role="log"
        aria-label={t('ui.room.label')}
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
        tabIndex={0}
        className="relative flex min-h-0 flex-1 flex-col-reverse overflow-y-auto -outline-offset-2"
      >
        <div className="mx-auto mb-auto w-full max-w-4xl px-1.5 py-2">
          {posts.length === 0 ? (
            <EmptyState icon={MessagesSquare} title={t('ui.room.empty')} hint={t('ui.room.emptyHint')} />
          ) : (
            <ol className="space-y-0.5">
              {posts.map((post) => (
                <PostRow key={post.id} run={run} post={post} />
              ))}
            </ol>
          )}
        </div>
      </div>
      {canWrite && <AddressedComposer run={run} />}
    </>
  )
}

function AddressedComposer({ run }: { run: Run }): ReactNode {
  const { t } = useText()
  const open = run.tasks.filter(canBeTold)
  // Settled once, so that words meant for a task that has just ended are refused, and reach nobody else.
  const [chosen, setChosen] = useState(() => {
    const lastWriter = run.posts.findLast(isForPerson)?.from?.task
    return (open.find(({ id }) => id === lastWriter) ?? open.find(({ attempt }) => attempt) ?? open[0])?.id
  })
  const offered = run.tasks.filter((task) => task.id === chosen || canBeTold(task))
  const task = offered.find(({ id }) => id === chosen) ?? offered[0]
  if (!task) return null
  return (
    <div className="shrink-0 border-t">
      <div className="mx-auto max-w-4xl space-y-2 px-4 py-2.5">
        <Composer run={run} task={task} draftKey={`room ${run.id}`}>
          <select
            aria-label={t('ui.room.recipient')}
            value={task.id}
            onChange={(event) => setChosen(event.target.value)}
            className="field w-[min(14rem,30%)] shrink-0 truncate"
          >
            {offered.map((one) => (
              <option key={one.id} value={one.id}>
                {joinFacts(one.title, isFinished(one) ? t(`taskState.${one.state}`) : one.attempt?.member)}
              </option>
            ))}
          </select>
        </Composer>
      </div>
    </div>
  )
}
