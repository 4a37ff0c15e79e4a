// Gives a task to another member. It is an edit of the plan, so the plan's own rules say what would follow.
import { RadioGroup } from 'radix-ui'
import { type ReactNode, useMemo, useState } from 'react'
import type { Plan } from '#shared/plan/plan.ts'
import { isFinished } from '#shared/run/lookup.ts'
import { checkRevision, planOf } from '#shared/run/revision.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { sizeLimits } from '#shared/settings.ts'
import { Button } from '../components/button.tsx'
import { Form } from '../components/form.tsx'
import { Modal } from '../components/modal.tsx'
import { Problems } from '../components/problems.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { call } from '../engine/connection.ts'
import { useMemberStandings } from '../run/member-standing.ts'
import { useRun } from '../state/live-runs.ts'
import { useSnapshot } from '../state/snapshot.ts'
import { useAction } from '../state/use-action.ts'
import { joinFacts } from '../text/format.ts'
import { useText } from '../text/use-text.ts'
import { useReassigning } from './task-commands.ts'

function close(): void {
  useReassigning.setState({ target: undefined })
}

export function ReassignDialog(): ReactNode {
  const target = useReassigning((state) => state.target)
  return target && <OpenDialog {...target} />
}

function OpenDialog(target: { run: string; task: string }): ReactNode {
  const { t } = useText()
  const { run } = useRun(target.run)
  const task = run?.tasks.find(({ id }) => id === target.task)
  if (!run || !task) return null
  return (
    <Modal title={t('ui.reassign.title', { task: task.title })} onClose={close}>
      {isFinished(task) ? <p>{t('ui.reassign.tooLate')}</p> : <MemberChoice run={run} task={task} />}
    </Modal>
  )
}

function reassigned(run: Run, task: string, member: string): Plan {
  const plan = planOf(run)
  return { ...plan, tasks: plan.tasks.map((one) => (one.id === task ? { ...one, member, role: undefined } : one)) }
}

function MemberChoice({ run, task }: { run: Run; task: Task }): ReactNode {
  const { t, say } = useText()
  const settings = useSnapshot((snapshot) => snapshot.settings)
  const members = useMemberStandings(run)
  const present = task.attempt?.member ?? (task.candidates.length === 1 ? task.candidates[0] : undefined)
  const [chosen, setChosen] = useState(present)
  const verdict = useMemo(() => {
    if (chosen === undefined || chosen === present) return undefined
    return checkRevision(run, reassigned(run, task.id, chosen), { limits: sizeLimits(settings) })
  }, [run, task.id, chosen, present, settings])
  const saving = useAction((plan: Plan) =>
    call('revisePlan', { run: run.id, planRevision: run.planRevision, plan }).then(close),
  )
  const isSound = verdict?.faults.length === 0

  return (
    <Form onSubmit={() => isSound && saving.start(verdict.plan)} className="flex min-h-0 flex-col gap-3">
      <RadioGroup.Root
        aria-label={t('ui.members.label')}
        value={chosen ?? ''}
        onValueChange={setChosen}
        className="min-h-0 overflow-y-auto rounded-lg border p-1"
      >
        {members.map(({ member: { name, role }, status, route }) => (
          <RadioGroup.Item
            key={name}
            value={name}
            className="flex w-full items-center gap-2 rounded-md px-2 py-1.5 text-left -outline-offset-2 hover:bg-hover aria-checked:bg-active-soft"
          >
            <span className="grid size-3.5 shrink-0 place-items-center rounded-full border border-muted">
              <RadioGroup.Indicator className="size-2 rounded-full bg-active" />
            </span>
            <span className="truncate font-semibold">{name}</span>
            <span className="min-w-0 flex-1 truncate text-small text-muted">{joinFacts(role, route.model)}</span>
            <span className="shrink-0 text-small text-muted">
              {name === present ? t('ui.reassign.present') : t(`ui.members.${status}`)}
            </span>
          </RadioGroup.Item>
        ))}
      </RadioGroup.Root>
      <ul aria-live="polite" className="min-h-10 shrink-0 space-y-1">
        {!verdict && (
          <li className="text-muted">
            {t(members.length > 1 || !present ? 'ui.reassign.choose' : 'ui.reassign.alone')}
          </li>
        )}
        {(isSound ? verdict.effects : (verdict?.faults ?? [])).map((line, index) => (
          <li key={index} className="flex gap-2">
            <StatusIcon
              status={'disruptive' in line ? (line.disruptive ? 'needs' : 'good') : 'bad'}
              className="mt-0.75"
            />
            {say(line.message)}
          </li>
        ))}
      </ul>
      <Problems refusal={saving.refusal} />
      <div className="flex justify-end gap-2">
        <Button onClick={close}>{t('ui.common.cancel')}</Button>
        <Button type="submit" look="primary" disabled={!isSound} busy={saving.busy}>
          {t('ui.reassign.submit')}
        </Button>
      </div>
    </Form>
  )
}
