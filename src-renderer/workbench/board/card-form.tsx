import { UserPlus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { CardDetail } from '#shared/api/board.ts'
import { DOERS, OWN_PROGRESS, PRIORITIES } from '#shared/workbench/board.ts'
import type { Card } from '#shared/workbench/card-standing.ts'
import { Button } from '../../components/button.tsx'
import { EditBar } from '../../components/edit-bar.tsx'
import { ChoiceField, TextField } from '../../components/fields.tsx'
import { Section } from '../../components/layout.tsx'
import { Problems } from '../../components/problems.tsx'
import { Segmented } from '../../components/segmented.tsx'
import { hrefOf } from '../../state/location.ts'
import { updateRecord } from '../../state/records.ts'
import { useAction } from '../../state/use-action.ts'
import { useRecordEdit } from '../../state/use-record-edit.ts'
import { formatMoment, joinFacts } from '../../text/format.ts'
import { useText } from '../../text/use-text.ts'
import { StartCycleButton } from '../cycles/start-cycle.tsx'
import { RoomSubscriptions } from '../rooms/room-subscriptions.tsx'
import { AssignDialog } from './assign-dialog.tsx'
import { Dependencies } from './dependencies.tsx'
import { DayField, LinesField, WorkspaceField } from './fields.tsx'
import { useLatest } from './use-board.ts'

export function CardForm({ detail }: { detail: CardDetail }): ReactNode {
  const { t } = useText()
  const edit = useRecordEdit('card', useLatest('card', detail.card))
  const { value: card, set } = edit
  const isAgreed = detail.card.doer === 'agents' && detail.row.column !== 'waiting'
  const lines = (field: 'acceptance' | 'inScope' | 'verify' | 'artifacts' | 'labels'): ReactNode => (
    <LinesField
      label={t(`board.field.${field}`)}
      placeholder={t(`board.hint.${field}`)}
      value={card[field]}
      onChange={(items) => set({ [field]: items })}
    />
  )
  return (
    <>
      <div className="relative min-h-0 grow space-y-3 overflow-y-auto border-t p-4">
        <NextStep card={detail.card} isAgreed={isAgreed} isDirty={edit.isDirty} />
        <fieldset
          disabled={isAgreed}
          className="min-w-0 space-y-3 [&_.field:disabled]:bg-shade [&_.field:disabled]:opacity-100 [&_:disabled]:placeholder:text-transparent"
        >
          <TextField
            label={t('board.field.title')}
            value={card.title}
            onText={(title) => set({ title: title.replaceAll('\n', ' ') })}
          />
          <TextField
            label={t('board.field.description')}
            value={card.description}
            onText={(description) => set({ description })}
          />
          {lines('acceptance')}
          {card.doer === 'agents' && lines('inScope')}
          {card.doer === 'agents' && lines('verify')}
          {card.doer === 'agents' && lines('artifacts')}
          <div className="grid grid-cols-2 gap-3">
            <ChoiceField
              label={t('board.field.doer')}
              value={card.doer}
              onChange={(doer) => set({ doer })}
              options={DOERS.map((doer) => [doer, t(`board.doer.${doer}`)])}
            />
            <WorkspaceField value={card.workspace} onChange={(workspace) => set({ workspace })} />
          </div>
        </fieldset>
        <div className="grid grid-cols-2 gap-3">
          <ChoiceField
            label={t('board.field.priority')}
            value={card.priority}
            onChange={(priority) => set({ priority })}
            options={PRIORITIES.map((priority) => [priority, t(`board.priority.${priority}`)])}
          />
          <DayField label={t('board.field.due')} value={card.due} onChange={(due) => set({ due })} />
        </div>
        {lines('labels')}
        <Dependencies detail={detail} isFixed={isAgreed} />
        <Provenance card={detail.card} />
        {detail.card.doer === 'agents' && <RoomSubscriptions card={card.id} />}
      </div>
      {edit.isDirty && (
        <div className="border-t px-4 py-2.5">
          <EditBar edit={edit} />
        </div>
      )}
    </>
  )
}

function NextStep({ card, isAgreed, isDirty }: { card: Card; isAgreed: boolean; isDirty: boolean }): ReactNode {
  const { t } = useText()
  const [isAssigning, setAssigning] = useState(false)
  const moving = useAction((progress: Card['progress']) => updateRecord('card', card, { progress }))
  const hint = isAgreed ? 'board.fault.agreed' : card.doer === 'agents' && isDirty && 'board.assign.saveFirst'
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap gap-2">
        {card.doer === 'person' && (
          <Segmented
            label={t('board.field.progress')}
            value={card.progress}
            options={OWN_PROGRESS.map((value) => ({ value, label: t(`board.column.${value}`) }))}
            onChange={moving.start}
          />
        )}
        {card.doer === 'agents' && !isAgreed && (
          <Button look="primary" icon={UserPlus} disabled={isDirty} onClick={() => setAssigning(true)}>
            {t('board.assign.label')}…
          </Button>
        )}
        <StartCycleButton card={card.id} />
      </div>
      {hint && <p className="text-small text-muted">{t(hint)}</p>}
      <Problems refusal={moving.refusal} />
      {isAssigning && <AssignDialog card={card} onClose={() => setAssigning(false)} />}
    </div>
  )
}

function Provenance({ card: { mandate, createdAt, earlier } }: { card: Card }): ReactNode {
  const text = useText()
  const { t } = text
  return (
    <>
      <Section title={t('board.mandate.title')}>
        <p>
          {joinFacts(
            mandate.sender ?? t('board.mandate.you'),
            t(`board.mandate.${mandate.basis}`),
            formatMoment(text, createdAt),
          )}
        </p>
      </Section>
      {earlier.length > 0 && (
        <Section title={t('board.earlier')}>
          {earlier.map(({ run, note }, index) => (
            <p key={run} className="whitespace-pre-wrap">
              <a className="link mr-2" href={hrefOf({ screen: 'run', run })}>
                {t('board.earlierRun', { number: index + 1 })}
              </a>
              {note}
            </p>
          ))}
        </Section>
      )}
    </>
  )
}
