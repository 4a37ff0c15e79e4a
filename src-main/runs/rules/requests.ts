// A person asks the captain for a change to the plan.
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { captainsWork } from '#shared/run/captain.ts'
import { gateOfKind, gateReason, taskOfGate } from '#shared/run/gate.ts'
import { answerGate } from './answers.ts'
import { captainsTask, withRequest } from './captain.ts'
import { requirePhase } from './controls.ts'
import { type Decision, reopen } from './decision.ts'
import { amend } from './posts.ts'

/** `about` is the gate that it is asked from. A captain who is at work already takes this on as well. */
export function askCaptain(words: string, about?: string): Decision {
  return (run, moment) => {
    requirePhase(run, 'staged', 'active')
    const gate = run.gates.find(({ id }) => id === about)
    if (about !== undefined && !gate) throw new Refusal('input', message('problem.noGate', { gate: about }))
    const where =
      gate &&
      moment.say(message('derived.askedAt', { place: taskOfGate(gate) ?? run.id, reason: gateReason(run, gate) }))
    const request = [words, where].filter(Boolean).join('\n\n')

    const work = captainsWork(run)
    if (!work) return [...reopen(run), { type: 'task.added', task: captainsTask(run, moment, request) }]
    const proposal = gateOfKind(run, 'proposal', work.id)
    return proposal
      ? answerGate({ gate: proposal.id, answer: 'revise', note: request })(run, moment)
      : amend(run, work, withRequest(work, request))
  }
}
