import { ArrowRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { isStillToDo, isTaskState, type MirroredRun, type MirroredTask, runFacts, taskFacts } from '#shared/mirror.ts'
import type { TaskState } from '#shared/run/run.ts'
import { CommandButton } from '../components/command-controls.tsx'
import { Disclosure } from '../components/disclosure.tsx'
import { type Status, StatusIcon } from '../components/status-icon.tsx'
import { editNewPlan } from '../editor/drafts.ts'
import { call } from '../engine/connection.ts'
import { TASK_STATUS } from '../run/standing.ts'
import { hrefOf } from '../state/location.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'

const MOST_TASKS_UNFOLDED = 30
/** A mirrored task has no gate to show that it needs someone. */
const STATUSES: Record<TaskState, Status> = { ...TASK_STATUS, blocked: 'needs' }

export function MirroredRunCard({ workspace, run }: { workspace: string; run: MirroredRun }): ReactNode {
  const text = useText()
  const { t, say } = text
  const { id, goal, source, folder, tasks, problems } = run
  const continueHere = {
    id: `continue ${workspace} ${folder}`,
    label: t('mirror.screen.continue'),
    hint: t('mirror.screen.continueHint'),
    icon: ArrowRight,
    perform: async () => editNewPlan(workspace, { plan: await call('planFromMirror', { workspace, folder }) }),
  }
  const people = [...(run.session ? [{ name: t('mirror.screen.captain'), session: run.session }] : []), ...run.members]
  return (
    <article aria-label={id} className="space-y-2 rounded-lg border bg-card px-4 py-3">
      <header className="flex items-start gap-3">
        <div className="min-w-0 grow">
          <h4 className="line-clamp-2 font-semibold wrap-anywhere">{goal || id}</h4>
          <p className="text-small text-muted">{joinFacts(source, ...runFacts(run, text))}</p>
        </div>
        {tasks.some(isStillToDo) && <CommandButton command={continueHere} className="shrink-0" />}
      </header>
      <p className="flex flex-wrap gap-x-3 text-small text-muted empty:hidden">
        {people.map(({ name, session }, index) =>
          session ? (
            <a key={index} href={hrefOf({ screen: 'sessions', session })} className="text-active underline">
              {name}
            </a>
          ) : (
            <span key={index}>{name}</span>
          ),
        )}
      </p>
      {tasks.length > 0 && (
        <Disclosure
          summary={<span className="text-muted">{t('mirror.screen.tasks', { count: tasks.length })}</span>}
          startsOpen={!run.archived && tasks.length <= MOST_TASKS_UNFOLDED}
        >
          <ul className="space-y-1">
            {tasks.map((task, index) => (
              <TaskLine key={index} task={task} />
            ))}
          </ul>
        </Disclosure>
      )}
      <ul className="space-y-1 rounded-md bg-needs-soft px-2.5 py-1.5 text-small empty:hidden">
        {problems.map((problem, index) => (
          <li key={index} className="flex gap-1.5 wrap-anywhere">
            <StatusIcon status="needs" className="mt-px" />
            {say(problem)}
          </li>
        ))}
      </ul>
    </article>
  )
}

function TaskLine({ task }: { task: MirroredTask }): ReactNode {
  const text = useText()
  return (
    <li className="flex flex-wrap items-center gap-x-2">
      <StatusIcon status={isTaskState(task.state) ? STATUSES[task.state] : 'unknown'} />
      <code className="text-muted">{task.id}</code>
      <span className="min-w-0 grow basis-40 truncate">{task.title}</span>
      <span className="truncate text-small text-muted">{joinFacts(...taskFacts(task, text))}</span>
    </li>
  )
}
