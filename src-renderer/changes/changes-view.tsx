// The changes of a run or a task. The run's tab and the task's panel are both this, at different widths.
import { FileDiff, SearchX } from 'lucide-react'
import { type ReactNode, useDeferredValue, useMemo, useRef, useState } from 'react'
import type { Changes } from '#shared/changes.ts'
import { isFinished } from '#shared/run/lookup.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { EmptyState } from '../components/layout.tsx'
import { Problems } from '../components/problems.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { hasEnded } from '../run/standing.ts'
import { useText } from '../text/use-text.ts'
import { ChangeTotals } from './changes-link.tsx'
import './code-colours.css'
import { takesComments } from './comments.ts'
import { DiffList, type DiffListHandle } from './diff-list.tsx'
import { FileTree } from './file-tree.tsx'
import { SendBar } from './send-bar.tsx'
import { type TreeRow, treeOf } from './tree.ts'
import { useChanges } from './use-changes.ts'

const NO_CHANGES: Changes = { from: '', to: '', files: [], live: false }

interface ChangesViewProps {
  run: Run
  task?: Task
  /** A control for the toolbar. */
  children: ReactNode
}

export function ChangesView({ run, task, children }: ChangesViewProps): ReactNode {
  const { t } = useText()
  const [runId, taskId] = [run.id, task?.id]
  const { value: changes, refusal } = useChanges({ run: runId, task: taskId })
  const { from, to, files, live } = changes ?? NO_CHANGES
  const range = useMemo(() => ({ run: runId, task: taskId, from, to }), [runId, taskId, from, to])

  const [filter, setFilter] = useState('')
  const sought = useDeferredValue(filter).trim().toLowerCase()
  const tree = useMemo(() => treeOf(files.filter(({ path }) => path.toLowerCase().includes(sought))), [files, sought])
  const shown = useMemo(() => tree.flatMap(({ file }) => file ?? []), [tree])

  const list = useRef<DiffListHandle>(null)
  const [current, setCurrent] = useState<string>()
  const choose = ({ path, file }: TreeRow, enter?: boolean): void => {
    setCurrent(path)
    if (file) list.current?.show(path, enter)
  }
  const canComment = takesComments(run, task)
  const absence = hasEnded(run) || (task ? isFinished(task) : run.finishedAt) ? 'none' : task ? 'task' : 'run'

  return (
    <div className="@container flex h-full min-h-0 grow flex-col">
      <div className="flex shrink-0 flex-wrap items-center gap-x-3 gap-y-1.5 border-b px-4 py-2">
        {children}
        <input
          type="search"
          aria-label={t('changes.filter')}
          placeholder={t('changes.filter')}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
          className="field w-24 max-w-56 grow"
        />
        <span className="flex items-center gap-3 text-small text-muted">
          {shown.length > 0 && <ChangeTotals files={shown} />}
          {live && (
            <span title={t('changes.liveHint')} className="flex items-center gap-1 text-active">
              <StatusIcon status="active" className="size-3" />
              {t('changes.live')}
            </span>
          )}
        </span>
        {canComment && shown.length > 0 && (
          <span className="ml-auto text-small text-muted @max-4xl:hidden">{t('changes.comment.hint')}</span>
        )}
      </div>
      <Problems refusal={refusal} />
      {shown.length > 0 ? (
        <div key={taskId} className="flex min-h-0 grow">
          <FileTree scope={range} tree={tree} current={current ?? shown[0]?.path} onChoose={choose} />
          <DiffList ref={list} files={shown} range={range} canComment={canComment} onReach={setCurrent} />
        </div>
      ) : (
        <div aria-busy={!changes && !refusal} className="min-h-0 grow overflow-hidden">
          {files.length > 0 && (
            <EmptyState icon={SearchX} title={t('changes.noMatch')} hint={t('changes.noMatchHint')} />
          )}
          {changes && files.length === 0 && (
            <EmptyState
              icon={FileDiff}
              title={t(`changes.empty.${absence}.title`)}
              hint={t(`changes.empty.${absence}.hint`)}
            />
          )}
        </div>
      )}
      <SendBar key={`send ${taskId}`} run={run} task={task} onShow={(path) => list.current?.show(path, true)} />
    </div>
  )
}
