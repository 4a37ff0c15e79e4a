// One gate, the same in its run and in the Inbox: why it is open, the evidence, and a button for each answer.
import { clsx } from 'clsx'
import { type ReactNode, useEffect, useRef } from 'react'
import { type Gate, gateReason, taskOfGate } from '#shared/run/gate.ts'
import type { Run } from '#shared/run/run.ts'
import { Button } from '../components/button.tsx'
import { Problems } from '../components/problems.tsx'
import { StatusIcon } from '../components/status-icon.tsx'
import { TextBox } from '../components/text-box.tsx'
import { DeliveryDialog } from '../shipping/delivery-dialog.tsx'
import { type AppLocation, hrefOf } from '../state/location.ts'
import { navigate } from '../state/navigation.ts'
import { ownsKeyboard, useShortcut } from '../state/shortcuts.ts'
import { useText } from '../text/use-text.ts'
import { asksForMore, type Choice, choicesOf } from './choices.ts'
import { KeyBadge } from './key-badge.tsx'
import { MemberChoice } from './member-choice.tsx'
import { NewPlanOffer } from './new-plan-offer.tsx'
import { useAnswering } from './use-answering.ts'
import { viewOf } from './views.tsx'

const NUMBERED_CHOICES = 9

export interface GateCardProps {
  run: Run
  gate: Gate
  /** Takes the keyboard when this becomes true, unless the person is busy with it. */
  takesFocus?: boolean
  onFocus?: () => void
}

export function GateCard({ run, gate, takesFocus, onFocus }: GateCardProps): ReactNode {
  const text = useText()
  const { t, say } = text
  const card = useRef<HTMLElement>(null)
  const answering = useAnswering(run.id, gate)
  const { subject } = gate
  const { title: ownTitle, sentence, evidence } = viewOf(subject)
  const task = run.tasks.find(({ id }) => id === taskOfGate(gate))
  const choices = choicesOf(gate, { text, run, task })
  const title = t(ownTitle?.(subject) ?? `ui.gate.title.${subject.kind}`)
  const place: AppLocation = { screen: 'run', run: run.id, panel: task && { kind: 'task', task: task.id } }
  const { writingFor, sending } = answering
  const [noteGoesWith, alsoWith] = choices.filter(({ takesNote }) => takesNote === 'optional')
  const reason = gateReason(run, gate)

  const chooseByNumber = ({ key }: KeyboardEvent): void => {
    const choice = choices[Number(key) - 1]
    if (choice) answering.choose(choice)
  }
  useShortcut('answer', chooseByNumber, card)
  useShortcut('openGate', () => navigate(place), card)
  useEffect(() => {
    const focused = document.activeElement
    if (takesFocus && !ownsKeyboard(focused) && !card.current?.contains(focused)) card.current?.focus()
  }, [takesFocus])
  const stopWriting = (): void => {
    answering.stopWriting()
    card.current?.focus()
  }

  return (
    <section
      ref={card}
      tabIndex={-1}
      data-gate={gate.id}
      aria-label={title}
      onFocusCapture={onFocus}
      onKeyDownCapture={({ key }) => answering.hearKey(key)}
      className="group/gate flex scroll-my-10 flex-col gap-2 rounded-lg border border-needs-line bg-needs-soft px-3 py-2.5 outline-none focus-within:border-needs focus-within:ring-1 focus-within:ring-needs"
    >
      <div className="flex flex-wrap items-start gap-y-2">
        <div className="min-w-0 grow basis-64">
          <div className="flex items-center gap-1.5 font-semibold">
            <StatusIcon status="needs" />
            <h2 className="shrink-0 text-needs">{title}</h2>
            {task && (
              <a href={hrefOf(place)} className="ml-1 truncate underline decoration-wire underline-offset-2">
                {task.title}
              </a>
            )}
          </div>
          <p className="pl-5 whitespace-pre-line">{sentence?.(subject, text, reason) ?? say(reason)}</p>
        </div>
        <div className="flex max-w-full flex-wrap gap-2 pl-5">
          {choices.map((choice, index) => (
            <ChoiceButton
              key={index}
              choice={choice}
              number={index + 1}
              isBusy={sending?.label === choice.label}
              isHeld={answering.isSettling || sending !== undefined}
              onChoose={() => answering.choose(choice)}
            />
          ))}
        </div>
      </div>
      <div className="space-y-2 pl-5 empty:hidden">
        {writingFor?.asksWishes ? (
          <DeliveryDialog
            run={run}
            gate={gate.id}
            isBusy={sending !== undefined}
            refusal={answering.refusal}
            onSend={(wishes) => answering.send({ ...writingFor, wishes })}
            onEdit={answering.dismissRefusal}
            onClose={answering.stopWriting}
          />
        ) : (
          <Problems refusal={answering.refusal} />
        )}
        {writingFor?.members && (
          <MemberChoice
            members={writingFor.members}
            onChoose={(member) => answering.send(writingFor, member)}
            onEscape={stopWriting}
          />
        )}
        {writingFor?.takesNote === 'required' && (
          <div className="flex items-end gap-2">
            <TextBox
              // oxlint-disable-next-line jsx-a11y/no-autofocus -- the person has just asked for this field
              autoFocus
              label={writingFor.prompt ?? t('ui.gate.note')}
              placeholder={writingFor.prompt ?? t('ui.gate.requiredNote')}
              value={answering.note}
              onText={answering.setNote}
              onEnter={() => answering.send(writingFor)}
              onEscape={stopWriting}
            />
            <Button look="primary" disabled={answering.note.trim() === ''} onClick={() => answering.send(writingFor)}>
              {writingFor.label}
            </Button>
          </div>
        )}
        {noteGoesWith && writingFor?.takesNote !== 'required' && (
          <TextBox
            label={t('ui.gate.note')}
            placeholder={t(alsoWith ? 'ui.gate.noteWithAny' : 'ui.gate.notePlaceholder', {
              answer: noteGoesWith.label,
            })}
            value={answering.note}
            onText={answering.setNote}
            onEscape={stopWriting}
          />
        )}
        {evidence?.(subject, run)}
        <NewPlanOffer run={run} gate={gate} task={task} />
      </div>
    </section>
  )
}

interface ChoiceButtonProps {
  choice: Choice
  number: number
  isBusy: boolean
  isHeld: boolean
  onChoose: () => void
}

function ChoiceButton({ choice, number, isBusy, isHeld, onChoose }: ChoiceButtonProps): ReactNode {
  const hasKey = number <= NUMBERED_CHOICES
  return (
    <Button
      // A member's options are equals, so none of them is pressed on the person.
      look={number === 1 && choice.note === undefined ? 'primary' : 'plain'}
      busy={isBusy}
      aria-disabled={isHeld}
      aria-keyshortcuts={hasKey ? String(number) : undefined}
      onClick={onChoose}
      className={clsx(
        'relative h-auto! min-h-8 max-w-full py-1 text-left whitespace-normal!',
        isHeld && 'cursor-default!',
      )}
    >
      <span className="min-w-0">{asksForMore(choice) ? `${choice.label}…` : choice.label}</span>
      {hasKey && <KeyBadge number={number} />}
    </Button>
  )
}
