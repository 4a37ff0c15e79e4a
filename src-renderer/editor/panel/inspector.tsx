// The side panel shows whatever is selected, or else the plan as a whole.
import { Copy, Lock, Trash2 } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import type { Link } from '#shared/plan/edits.ts'
import { byName } from '#shared/plan/fields.ts'
import { judgesWork } from '#shared/run/rounds.ts'
import { lockOf } from '#shared/run/revision.ts'
import { Button, IconButton } from '../../components/button.tsx'
import { Section } from '../../components/layout.tsx'
import { useText } from '../../text/use-text.ts'
import { FieldForm } from '../fields/field-form.tsx'
import { TaskPicker } from '../fields/task-picker.tsx'
import { goTo } from '../state/attention.ts'
import { assign, connect, duplicateSelection, removeSelection, whyNotLink } from '../state/commands.ts'
import { isLocked, isWiringLocked, taskIn } from '../state/locks.ts'
import { useEditor } from '../state/store.ts'
import { titleOf } from '../words.ts'
import { Frame } from './frame.tsx'
import { CappedList, EffectList, ROW_BUTTON } from './lists.tsx'
import { Overview } from './overview.tsx'

export const Inspector = memo(function Inspector(): ReactNode {
  const { tasks, link, member } = useEditor(({ selection }) => selection)
  const [task] = tasks
  if (tasks.size > 1) return <ManyTasks ids={tasks} />
  if (task !== undefined) return <OneTask id={task} />
  if (member !== undefined) return <OneMember name={member} />
  return link ? <OneLink link={link} /> : <Overview />
})

function TaskActions({ ids }: { ids: Iterable<string> }): ReactNode {
  const { t } = useText()
  const mustStay = useEditor(({ run }) => [...ids].every((name) => isLocked(run, { part: 'tasks', name })))
  return (
    <>
      <IconButton icon={Copy} label={t('editor.duplicate')} onClick={duplicateSelection} />
      <IconButton icon={Trash2} label={t('editor.remove')} disabled={mustStay} onClick={removeSelection} />
    </>
  )
}

function OneTask({ id }: { id: string }): ReactNode {
  const { t } = useText()
  const lock = useEditor(({ run }) => lockOf(taskIn(run, id)))
  const mayJudge = useEditor(({ plan }) => {
    const task = byName(plan.tasks).get(id)
    return task !== undefined && (judgesWork(task) || task.reviews.length > 0)
  })
  const effects = useEditor(({ findings }) => findings.effects).filter(({ task }) => task === id)
  return (
    <Frame title={t('editor.inspector.task')} actions={<TaskActions ids={[id]} />}>
      {lock && (
        <div className="space-y-1.5 rounded-lg bg-shade px-3 py-2">
          <p className="flex gap-2">
            <Lock aria-hidden className="mt-0.75 text-muted" />
            {t(`editor.inspector.lock.${lock}`)}
          </p>
          {effects.length > 0 && <EffectList effects={effects} />}
        </div>
      )}
      <FieldForm part="tasks" name={id} omit={mayJudge ? undefined : 'reviews'} />
    </Frame>
  )
}

function ManyTasks({ ids }: { ids: ReadonlySet<string> }): ReactNode {
  const { t } = useText()
  const plan = useEditor((state) => state.plan)
  const [shared = '', ...others] = new Set([...ids].map((id) => byName(plan.tasks).get(id)?.member ?? ''))
  // No name has a line break.
  const value = others.length > 0 ? '\n' : shared
  return (
    <Frame title={t('editor.inspector.selected', { count: ids.size })} actions={<TaskActions ids={ids} />}>
      <Section title={t('editor.field.member')}>
        <select
          aria-label={t('editor.field.member')}
          value={value}
          onChange={({ target }) => assign(ids, target.value || undefined)}
          className="field w-full"
        >
          {others.length > 0 && (
            <option disabled value={value}>
              {t('editor.inspector.mixed')}
            </option>
          )}
          <option value="">{t('editor.anyone')}</option>
          {plan.members.map(({ name }) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </Section>
      <TaskList title={t('editor.view.tasks')} ids={[...ids]} />
    </Frame>
  )
}

function TaskList({ title, ids }: { title: string; ids: string[] }): ReactNode {
  const plan = useEditor((state) => state.plan)
  if (ids.length === 0) return null
  return (
    <Section title={title}>
      <CappedList entries={ids}>
        {(name) => (
          <button type="button" className={ROW_BUTTON} onClick={() => goTo({ part: 'tasks', name })}>
            <span className="truncate">{titleOf(plan, name)}</span>
          </button>
        )}
      </CappedList>
    </Section>
  )
}

function OneMember({ name }: { name: string }): ReactNode {
  const { t } = useText()
  const tasks = useEditor(({ plan }) => plan.tasks).filter(({ member }) => member === name)
  return (
    <Frame
      title={t('editor.inspector.member')}
      actions={<IconButton icon={Trash2} label={t('editor.remove')} onClick={removeSelection} />}
    >
      <FieldForm part="members" name={name} />
      <TaskList title={t('editor.inspector.assigned')} ids={tasks.map(({ id }) => id)} />
    </Frame>
  )
}

function OneLink({ link }: { link: Link }): ReactNode {
  const { t } = useText()
  const plan = useEditor((state) => state.plan)
  const isFixed = useEditor(({ run }) => isWiringLocked(run, link.to))
  return (
    <Frame
      title={t('editor.inspector.link')}
      actions={<IconButton icon={Trash2} label={t('editor.remove')} disabled={isFixed} onClick={removeSelection} />}
    >
      {(['from', 'to'] as const).map((end) => (
        <Section key={end} title={t(`editor.inspector.${end}`)}>
          <TaskPicker
            label={t(`editor.inspector.${end}`)}
            hidden={[link.from, link.to]}
            whyNot={(id) => whyNotLink({ ...link, [end]: id }, link)}
            onPick={(id) => connect({ ...link, [end]: id }, link)}
          >
            <Button disabled={isFixed} className="w-full justify-start!">
              <span className="truncate">{titleOf(plan, link[end])}</span>
            </Button>
          </TaskPicker>
        </Section>
      ))}
      <p className="text-muted">
        {t(isFixed ? 'editor.link.started' : 'editor.inspector.linkHint', { to: titleOf(plan, link.to) })}
      </p>
    </Frame>
  )
}
