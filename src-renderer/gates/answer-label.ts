// What an answer is called, on its button and in the log.
import type { MessageKey } from '#shared/i18n/message.ts'
import type { Answer, GateSubject } from '#shared/run/gate.ts'

const OWN_LABELS: Partial<Record<GateSubject['kind'], Partial<Record<Answer, MessageKey>>>> = {
  proposal: { deny: 'captain.decline' },
  refusals: { rerun: 'ui.gate.rerunCheck', waive: 'ui.gate.waiveCheck' },
  review: { repair: 'ui.gate.anotherRound' },
  stall: { retry: 'ui.gate.interrupt' },
  acceptance: { accept: 'ui.gate.accept' },
  stopped: { retry: 'ui.gate.carryOn' },
}

export function answerLabel(subject: GateSubject | undefined, answer: Answer): MessageKey {
  return (subject && OWN_LABELS[subject.kind]?.[answer]) ?? `answer.${answer}`
}
