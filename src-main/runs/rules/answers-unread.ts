// Words that nobody will read must not look as if they had been taken.
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { type Answer, answersTo, type Gate, taskOfGate } from '#shared/run/gate.ts'
import type { Run } from '#shared/run/run.ts'
import type { Reply } from './answers.ts'

/** With the last two, the note is the reason that is kept beside the answer. */
const TAKE_A_NOTE = new Set<Answer>([
  'reply',
  'revise',
  'repair',
  'reassign',
  'grant',
  'hand-in',
  'give-back',
  'waive',
  'skip',
])

function takesNote(run: Run, gate: Gate, answer: Answer): boolean {
  if (answer === 'deny') return gate.subject.kind === 'scope'
  if (answer === 'retry' || answer === 'extend')
    return run.tasks.some(({ id, attempt }) => attempt && id === taskOfGate(gate))
  return TAKE_A_NOTE.has(answer)
}

export function refuseUnread(run: Run, gate: Gate, answer: Answer, { note, member }: Reply): void {
  if (member !== undefined && answer !== 'reassign') throw new Refusal('input', message('problem.unreadMember'))
  if (!note || takesNote(run, gate, answer)) return
  const other = answersTo(gate).find((one) => one !== 'skip' && one !== 'waive' && takesNote(run, gate, one))
  const way = other ? message('problem.noteGoesWith', { answer: other }) : ''
  throw new Refusal('input', message('problem.unreadNote', { answer, way }))
}
