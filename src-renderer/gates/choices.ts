// The buttons of a gate. An answer that is not in the table is one click, and sends nothing with it.
import type { Translator } from '#shared/i18n/translate.ts'
import type { Member } from '#shared/plan/plan.ts'
import { plannedTasks } from '#shared/run/captain.ts'
import type { DeliveryWishes } from '#shared/run/delivery.ts'
import { type Answer, answersTo, type Gate } from '#shared/run/gate.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { diffsOf } from '../captain/plan-diff.ts'
import { standInsFor } from '../rounds/stand-ins.ts'
import { confirmDiscard, confirmEnding } from '../run/confirmations.ts'
import { destinationOf } from '../shipping/wishes.ts'
import type { Confirmation } from '../state/commands.ts'
import { answerLabel } from './answer-label.ts'
import { viewOf } from './views.tsx'

export interface Choice {
  answer: Answer
  label: string
  /** `optional`: whatever is in the card's field goes along. `required`: the button opens the field first. */
  takesNote?: 'optional' | 'required'
  /** What the field for a required note asks for, if not words to the member. */
  prompt?: string
  /** The button first asks which of these. */
  members?: Member[]
  /** The button first asks how to deliver. */
  asksWishes?: boolean
  wishes?: DeliveryWishes
  /** A ready-made note. */
  note?: string
  confirmation?: Confirmation
}

interface Setting {
  text: Translator
  run: Run
  task?: Task
}

const ANSWERS: Partial<Record<Answer, (setting: Setting, gate: Gate) => Partial<Choice>>> = {
  // After a failed push, the same click must not move the person's branch instead.
  deliver: ({ text, run: { wishes } }) => ({ wishes, label: text.t(`ui.ship.to.${destinationOf(wishes)}.action`) }),
  // A note needs a member to read it.
  retry: ({ task }) => ({ takesNote: task?.attempt && 'optional' }),
  repair: () => ({ takesNote: 'optional' }),
  reassign: ({ run, task }) => ({ takesNote: 'optional', members: task && standInsFor(run, task) }),
  grant: () => ({ takesNote: 'optional' }),
  deny: (_, { subject }) => ({ takesNote: subject.kind === 'scope' ? 'optional' : undefined }),
  'hand-in': ({ text }) => ({ takesNote: 'required', prompt: text.t('ui.gate.taken.summary') }),
  revise: ({ text }, gate) => ({
    takesNote: 'required',
    prompt: isAboutThePlan(gate) ? text.t('captain.sendBack') : undefined,
  }),
  reply: () => ({ takesNote: 'required' }),
  skip: ({ text, run, task }) => ({ confirmation: task && confirmEnding(text, run, task, 'skip') }),
  discard: ({ text, run }) => ({ confirmation: confirmDiscard(text, run) }),
}

export function isAboutThePlan({ subject }: Gate): boolean {
  return subject.kind === 'plan' || subject.kind === 'proposal'
}

/** Not a plan that the captain never wrote, nor a proposal that the run has overtaken. */
function canBeApproved(run: Run, { subject }: Gate): boolean {
  return subject.kind === 'proposal' ? !diffsOf(run).proposal?.verdict?.faults.length : plannedTasks(run).length > 0
}

/** Whether its button only opens the field for what must go with it. */
export function asksForMore({ takesNote, members, asksWishes }: Choice): boolean {
  return takesNote === 'required' || members !== undefined || asksWishes === true
}

/** Ready-made replies come first, and answers that end something last. */
export function choicesOf(gate: Gate, setting: Setting): Choice[] {
  const { replies } = viewOf(gate.subject)
  const readyMade = [...new Set(replies?.(gate.subject))].map((note): Choice => ({
    answer: 'reply',
    label: note,
    note,
  }))
  const answers = answersTo(gate)
    .filter((answer) => answer !== 'approve' || canBeApproved(setting.run, gate))
    .map((answer): Choice => ({
      answer,
      label: setting.text.t(answerLabel(gate.subject, answer)),
      ...ANSWERS[answer]?.(setting, gate),
    }))
  if (gate.subject.kind === 'delivery')
    answers.push({ answer: 'deliver', label: setting.text.t('ui.ship.title'), asksWishes: true })
  return [...readyMade, ...answers.filter((one) => !one.confirmation), ...answers.filter((one) => one.confirmation)]
}
