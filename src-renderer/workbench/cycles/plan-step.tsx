import { Flag, Plus, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { plannedTasks } from '#shared/run/captain.ts'
import type { Run } from '#shared/run/run.ts'
import { planOf } from '#shared/workbench/cycle-rules.ts'
import { type Cycle, CYCLE_LIMITS, type Milestone } from '#shared/workbench/cycles.ts'
import { Button, IconButton } from '../../components/button.tsx'
import { EditBar } from '../../components/edit-bar.tsx'
import { Banner, Section } from '../../components/layout.tsx'
import { TextBox } from '../../components/text-box.tsx'
import type { RecordEdit } from '../../state/use-record-edit.ts'
import { useText } from '../../text/use-text.ts'
import { describeEstimate } from './gauges.tsx'

const TOKENS_TO_A_UNIT = 1000

/** It can be changed until the check has passed, and is from then on what the work was judged against. */
export function PlanStep({ cycle, edit, run }: { cycle: Cycle; edit: RecordEdit<'cycle'>; run?: Run }): ReactNode {
  const { t } = useText()
  const { phase, objective, milestones, estimatedMinutes, estimatedTokens } = edit.value
  if (phase === 'act' || phase === 'done')
    return (
      <>
        <Settled cycle={cycle} />
        {planOf(edit.value) !== planOf(cycle) && <TooLate cycle={cycle} edit={edit} />}
      </>
    )
  const replace = (index: number, ...others: Milestone[]): void =>
    edit.set({ milestones: milestones.toSpliced(index, 1, ...others) })
  return (
    <>
      <Section title={t('cycles.plan.objective')}>
        <TextBox
          label={t('cycles.plan.objective')}
          value={objective}
          onText={(text) => edit.set({ objective: text })}
        />
        <p className="text-small text-muted">{t('cycles.plan.objectiveHint')}</p>
      </Section>
      <Section title={t('cycles.plan.milestones')}>
        {milestones.map((milestone, index) => (
          <MilestoneRow
            key={index}
            number={index + 1}
            milestone={milestone}
            run={run}
            onChange={(...next) => replace(index, ...next)}
          />
        ))}
        {milestones.length < CYCLE_LIMITS.milestones && (
          <Button
            look="quiet"
            icon={Plus}
            className="-ml-3"
            onClick={() => replace(milestones.length, { title: '', isReached: false })}
          >
            {t('cycles.plan.add')}
          </Button>
        )}
      </Section>
      <Section title={t('cycles.plan.estimate')}>
        <div className="flex flex-wrap gap-x-5 gap-y-2">
          <Amount
            unit={t('cycles.plan.minutes')}
            size={1}
            value={estimatedMinutes}
            onChange={(amount) => edit.set({ estimatedMinutes: amount })}
          />
          <Amount
            unit={t('cycles.plan.tokens')}
            size={TOKENS_TO_A_UNIT}
            value={estimatedTokens}
            onChange={(amount) => edit.set({ estimatedTokens: amount })}
          />
        </div>
      </Section>
      {edit.isDirty && <EditBar edit={edit} />}
    </>
  )
}

/** Edits that were not saved before the card was moved, here or in another window. They stay in sight until dropped. */
function TooLate({ cycle, edit }: { cycle: Cycle; edit: RecordEdit<'cycle'> }): ReactNode {
  const { t } = useText()
  const { objective, milestones, estimatedMinutes, estimatedTokens } = cycle
  const drop = (): void => edit.set({ objective, milestones, estimatedMinutes, estimatedTokens })
  return (
    <Banner
      status="needs"
      title={t('cycles.plan.tooLate')}
      action={<Button onClick={drop}>{t('records.revert')}</Button>}
    >
      <div className="mt-2 space-y-3">
        <Settled cycle={edit.value} />
      </div>
    </Banner>
  )
}

function Settled({ cycle }: { cycle: Cycle }): ReactNode {
  const text = useText()
  return (
    <>
      <Section title={text.t('cycles.plan.objective')}>
        <p className="whitespace-pre-wrap">{cycle.objective}</p>
      </Section>
      {cycle.milestones.length > 0 && (
        <Section title={text.t('cycles.plan.milestones')}>
          {cycle.milestones.map(({ title }, index) => (
            <p key={index} className="flex gap-2">
              <Flag aria-hidden className="mt-0.75 text-muted" />
              {title}
            </p>
          ))}
        </Section>
      )}
      <Section title={text.t('cycles.plan.estimate')}>
        <p>{describeEstimate(text, cycle)}</p>
      </Section>
    </>
  )
}

const focusIfEmpty = (input: HTMLInputElement | null): void => void (input?.value === '' && input.focus())

interface MilestoneRowProps {
  number: number
  milestone: Milestone
  run?: Run
  /** With nothing, it is removed. */
  onChange: (...next: Milestone[]) => void
}

function MilestoneRow({ number, milestone, run, onChange }: MilestoneRowProps): ReactNode {
  const { t } = useText()
  const { task, ...untied } = milestone
  const label = t('cycles.plan.milestone', { number })
  return (
    <div className="flex items-center gap-1.5">
      <input
        ref={focusIfEmpty}
        aria-label={label}
        placeholder={label}
        value={milestone.title}
        onChange={(event) => onChange({ ...milestone, title: event.target.value })}
        className="field min-w-0 grow"
      />
      {run && (
        <select
          aria-label={t('cycles.plan.reachedBy', { number })}
          value={task ?? ''}
          onChange={({ target }) => onChange(target.value ? { ...untied, task: target.value } : untied)}
          className="field w-2/5 shrink-0 truncate text-muted"
        >
          <option value="">{t('cycles.plan.byHand')}</option>
          {plannedTasks(run).map(({ id, title }) => (
            <option key={id} value={id}>
              {t('cycles.plan.withTask', { title })}
            </option>
          ))}
        </select>
      )}
      <IconButton icon={X} label={t('cycles.plan.remove', { number })} onClick={() => onChange()} />
    </div>
  )
}

interface AmountProps {
  unit: string
  /** How many of what is stored make one unit. */
  size: number
  value?: number
  onChange: (amount?: number) => void
}

function Amount({ unit, size, value, onChange }: AmountProps): ReactNode {
  return (
    <label className="flex items-center gap-2 text-muted">
      <input
        type="number"
        min={1}
        value={value === undefined ? '' : value / size}
        onChange={({ target }) => onChange(target.value ? Math.round(target.valueAsNumber * size) : undefined)}
        className="field w-22 text-ink tabular-nums"
      />
      {unit}
    </label>
  )
}
