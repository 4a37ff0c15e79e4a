// `task_submit` and `plan_propose`: a hand-in is stored first, and its call then waits for the verdict.
import * as z from 'zod'
import type { ToolCall, ToolReply } from '#shared/bridge-protocol.ts'
import { plannerOf } from '#shared/run/captain.ts'
import { frontierOf } from '#shared/run/frontier.ts'
import { changesSchema } from '#shared/run/proposal.ts'
import type { HandIn } from '#shared/run/run.ts'
import { submissionSchema } from '#shared/run/submission.ts'
import { modifiedFiles } from '../../git/repository.ts'
import { spill } from '../artifacts.ts'
import { noteMalformed, receiveHandIn, submissionFault } from '../rules/hand-ins.ts'
import { receiveProposal } from '../rules/proposals.ts'
import { unloggedDecisions } from '../rules/questions.ts'
import { describeObjection } from '../rules/replies.ts'
import type { AttemptStep } from '../step.ts'
import { argumentsOf, isAtWork, NOT_RUNNING } from './tool-call.ts'

const proposalSchema = changesSchema.extend({ summary: z.string().trim().max(8000).optional() })

export async function handIn(step: AttemptStep, call: ToolCall): Promise<ToolReply> {
  const stored = (): HandIn | undefined => step.task.attempt.handIns.find(({ id }) => id === call.id)
  if (!stored()) {
    if (!isAtWork(step)) throw new Error(NOT_RUNNING)
    if (call.name === 'plan_propose') await propose(step, call)
    else submit(step, call)
  }
  const { turn } = step.task.attempt
  const isOwnTurn = (): boolean => step.isRunning && step.task.attempt.turn === turn
  await step.shop.book.until(step.run.id, () => !isOwnTurn() || !!stored()?.result, step.signal)

  const judged = stored()
  if (judged?.result === 'accepted') return { text: 'Accepted.', endsTurn: true, canWait: !frontierOf(step.run).isDone }
  const objection = judged ? describeObjection(judged, step.outputOf) : ''
  if (isOwnTurn()) return { text: objection, endsTurn: false }
  return { text: [objection, NOT_RUNNING].filter(Boolean).join('\n\n'), endsTurn: true }
}

function read<Value>(
  step: AttemptStep,
  schema: z.ZodType<Value>,
  call: ToolCall,
  faultOf: (value: Value) => string | undefined,
): Value {
  try {
    const value = argumentsOf(schema, call)
    const isUnlogged = unloggedDecisions(step.run, step.task) > 0
    const fault = isUnlogged ? 'A person left a choice to you. Log it with task_decide first.' : faultOf(value)
    if (fault) throw new Error(fault)
    return value
  } catch (error) {
    step.decide(noteMalformed(step.attempt))
    throw error
  }
}

function submit(step: AttemptStep, call: ToolCall): void {
  const submission = read(step, submissionSchema, call, (value) => submissionFault(step.run, step.task, value))
  const kept = spill(step.shop.artifactsFolder, `${step.attempt}-${step.task.attempt.handIns.length + 1}`, submission)
  step.decide(receiveHandIn(step.attempt, call.id, kept.submission, kept.artifact))
}

async function propose(step: AttemptStep, call: ToolCall): Promise<void> {
  const { summary, ...changes } = read(step, proposalSchema, call, () =>
    plannerOf(step.run, step.task) ? undefined : 'This task is handed in with task_submit.',
  )
  const [catalogue, modified] = await Promise.all([
    step.withDsh((host) => host.bridge.catalogue()),
    step.run.phase === 'staged' ? step.repository().then(modifiedFiles) : [],
  ])
  step.decide(
    receiveProposal(step.attempt, { handIn: call.id, changes, summary: summary || undefined, catalogue, modified }),
  )
}
