// Answers what members ask for, through the bridge.
import * as z from 'zod'
import type { EngineCalls, ToolCall, ToolReply } from '#shared/bridge-protocol.ts'
import { pendingHandIn } from '#shared/run/lookup.ts'
import type { HandIn } from '#shared/run/run.ts'
import { submissionSchema } from '#shared/run/submission.ts'
import { discardChanges } from '../../git/worktree.ts'
import { meter } from '../rules/attempts.ts'
import { runIdIn, taskOfAttempt } from '../rules/decision.ts'
import { noteMalformed, receiveHandIn, submissionFault } from '../rules/hand-ins.ts'
import { describeObjection } from '../rules/replies.ts'
import { AttemptStep, type Workshop } from '../step.ts'
import { restoreSchema } from './spec.ts'
import { pathInLane, textArgument, vetoOf } from './veto.ts'

const NOT_RUNNING = 'Your task is not running: it has ended, or waits for a person. Stop here.'
const DETAIL_LENGTH = 200

/** `whenDriven` holds a member back while no app or command is driving its run. */
export function memberCalls(
  shop: Workshop,
  whenDriven: (run: string) => Promise<void>,
  signal: AbortSignal,
): EngineCalls {
  const stepFor = async (attempt: string): Promise<AttemptStep | undefined> => {
    const run = shop.book.find(runIdIn(attempt))
    if (!run || !taskOfAttempt(run, attempt)) return undefined
    const step = new AttemptStep(shop, attempt, signal)
    if (step.task.state === 'running') await whenDriven(run.id)
    return step
  }

  return {
    async vetRequest(attempt) {
      const step = await stepFor(attempt)
      if (!isAtWork(step)) return NOT_RUNNING
      step.show({ kind: 'thinking' })
      return null
    },
    async vetTool(call) {
      const step = await stepFor(call.attempt)
      if (!isAtWork(step)) return NOT_RUNNING
      const file = textArgument(call, 'file_path')
      const detail =
        textArgument(call, 'command') || textArgument(call, 'pattern') || (pathInLane(step.task, file) ?? file)
      step.show({ kind: 'tool', tool: call.name, detail: detail.slice(0, DETAIL_LENGTH) })
      return vetoOf(step.run, step.task, call)
    },
    async callTool(call) {
      const step = await stepFor(call.attempt)
      if (!step) throw new Error(NOT_RUNNING)
      return call.name === 'task_submit' ? submit(step, call) : restore(step, call)
    },
    meter(attempt, meterId, usage) {
      if (shop.book.find(runIdIn(attempt))) shop.book.decide(runIdIn(attempt), meter(attempt, meterId, usage))
    },
  }
}

function isAtWork(step: AttemptStep | undefined): step is AttemptStep {
  return step?.task.state === 'running' && !pendingHandIn(step.task)
}

/** Models often write null for what they mean to leave out. */
function parse<Value>(schema: z.ZodType<Value>, args: unknown): { value?: Value; fault?: string } {
  const { data, error } = schema.safeParse(
    JSON.parse(JSON.stringify(args ?? {}, (_, value: unknown) => value ?? undefined)),
  )
  return { value: data, fault: error && z.prettifyError(error) }
}

async function submit(step: AttemptStep, call: ToolCall): Promise<ToolReply> {
  const handIn = (): HandIn | undefined => step.task.attempt.handIns.find(({ id }) => id === call.id)
  if (!handIn()) receive(step, call)
  await step.shop.book.until(step.run.id, () => step.task.state !== 'running' || !!handIn()?.result, step.signal)

  const judged = handIn()
  if (judged?.result === 'accepted') return { text: 'Accepted.', endsTurn: true }
  const objection = judged ? describeObjection(judged, step.outputOf) : ''
  if (step.task.state === 'running') return { text: objection, endsTurn: false }
  return { text: [objection, NOT_RUNNING].filter(Boolean).join('\n\n'), endsTurn: true }
}

function receive(step: AttemptStep, call: ToolCall): void {
  if (step.task.state !== 'running' || pendingHandIn(step.task)) throw new Error(NOT_RUNNING)
  const { value, fault = value && submissionFault(step.task, value) } = parse(submissionSchema, call.args)
  if (value && !fault) return step.decide(receiveHandIn(step.attempt, call.id, value))
  step.decide(noteMalformed(step.attempt))
  throw new Error(fault)
}

async function restore(step: AttemptStep, call: ToolCall): Promise<ToolReply> {
  if (!isAtWork(step)) throw new Error(NOT_RUNNING)
  const { value, fault } = parse(restoreSchema, call.args)
  if (!value) throw new Error(fault)
  // A link that the member made is itself the change to undo, so links are not followed.
  const asked = value.paths.flatMap((target) => pathInLane(step.task, target, (file) => file) ?? [])
  const lane = await step.lane()
  const changes = (await lane.work()).changes.filter(({ path }) =>
    asked.some((named) => named === '' || path === named || path.startsWith(`${named}/`)),
  )
  await discardChanges(lane, changes)
  return {
    text: changes.length > 0 ? `Restored ${changes.length} file(s).` : 'You had not changed those paths.',
    endsTurn: false,
  }
}
