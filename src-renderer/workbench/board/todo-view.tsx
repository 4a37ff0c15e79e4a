// The person's own todos: what is next, the four quadrants of one track, and that scope's note.
import { type ReactNode, useState } from 'react'
import { TRACKS } from '#shared/workbench/board.ts'
import { type Here, QUADRANT_NAMES, QUADRANTS, type Todo } from '#shared/workbench/todos.ts'
import { Problems } from '../../components/problems.tsx'
import { Segmented } from '../../components/segmented.tsx'
import { Tick } from '../../components/tick.tsx'
import { createRecord } from '../../state/records.ts'
import { useSnapshot } from '../../state/snapshot.ts'
import { lastSegment } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { GroupHeading, PAGE, QuickAdd, ShowMore } from './list-parts.tsx'
import { ScratchNote } from './scratch-note.tsx'
import { TodoDialog } from './todo-dialog.tsx'
import { TodoList } from './todo-list.tsx'
import { useBoard } from './use-board.ts'

export function TodoView({ today, workspace: chosen }: Here): ReactNode {
  const { t } = useText()
  const workspaces = useSnapshot((snapshot) => snapshot.workspaces)
  const [track, setTrack] = useState<Todo['track']>('work')
  const [picked, pick] = useState<string>()
  const [withPast, setWithPast] = useState(false)
  const [most, setMost] = useState(PAGE)
  const [open, setOpen] = useState<Todo>()
  const project = track === 'project' ? (chosen ?? picked ?? workspaces[0]?.path) : undefined
  const { value, refusal } = useBoard('listTodos', { today, workspace: project ?? chosen, track, withPast, most })
  const place = { track, workspace: project, day: track === 'daily' ? today : undefined }
  const scope = project ?? track
  return (
    <div className="relative grid min-h-0 grow content-start gap-4 overflow-y-auto p-4 @4xl:grid-cols-[minmax(0,1fr)_20rem]">
      <div className="min-w-0 space-y-3">
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <Segmented
            label={t('board.todo.track')}
            value={track}
            options={TRACKS.map((name) => ({ value: name, label: t(`board.track.${name}`) }))}
            onChange={setTrack}
          />
          {project && !chosen && (
            <select
              aria-label={t('board.field.workspace')}
              value={project}
              onChange={(event) => pick(event.target.value)}
              className="field"
            >
              {workspaces.map(({ path, name }) => (
                <option key={path} value={path}>
                  {name}
                </option>
              ))}
            </select>
          )}
          <Tick checked={withPast} onTick={setWithPast}>
            {t('board.todo.withPast')}
          </Tick>
        </div>
        <Problems refusal={refusal} />
        <div className="grid gap-2 @xl:grid-cols-2">
          {QUADRANT_NAMES.map((name) => {
            const [page, title] = [value?.quadrants[name], t(`board.quadrant.${name}`)]
            const add = (text: string): Promise<Todo> => createRecord('todo', { text, ...place, ...QUADRANTS[name] })
            return (
              <section
                key={name}
                data-catches-focus
                tabIndex={-1}
                aria-label={title}
                className="min-h-52 min-w-0 space-y-2 rounded-lg bg-shade p-3"
              >
                <GroupHeading title={title} total={page?.total} />
                <QuickAdd label={t('board.todo.add')} place={name} add={add} />
                <TodoList todos={page?.rows} today={today} onOpen={setOpen} />
                <ShowMore page={page} onMore={() => setMost(most * 2)} />
              </section>
            )
          })}
        </div>
      </div>
      <div className="min-w-0 space-y-5">
        <section data-catches-focus tabIndex={-1} aria-label={t('board.todo.next')} className="space-y-1.5 pt-2">
          <GroupHeading title={t('board.todo.next')} />
          <TodoList todos={value?.next} today={today} onOpen={setOpen} />
          {value?.next.length === 0 && <p className="text-small text-muted">{t('board.todo.nextHint')}</p>}
        </section>
        <ScratchNote key={scope} scope={scope} name={project ? lastSegment(project) : t(`board.track.${track}`)} />
      </div>
      {open && <TodoDialog opened={open} today={today} onClose={() => setOpen(undefined)} />}
    </div>
  )
}
