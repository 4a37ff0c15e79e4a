// Our own tools, which members call: handing in, asking, posting and restoring.
import * as z from 'zod'
import type { ToolCall, ToolReply } from '#shared/bridge-protocol.ts'
import { leavesRepository, normalizePattern } from '#shared/plan/scope.ts'
import type { GateSubject } from '#shared/run/gate.ts'
import { isFinished, pendingHandIn } from '#shared/run/lookup.ts'
import type { HandIn } from '#shared/run/run.ts'
import { submissionSchema } from '#shared/run/submission.ts'
import { spill } from '../artifacts.ts'
import { askPerson, whileRunning } from '../rules/decision.ts'
import { noteMalformed, receiveHandIn, submissionFault } from '../rules/hand-ins.ts'
import { postFromMember } from '../rules/posts.ts'
import { describeObjection } from '../rules/replies.ts'
import { isSecretFile } from '../rules/secret-files.ts'
import type { AttemptStep } from '../step.ts'
import { postSchema, questionSchema, restoreSchema, widenSchema } from './spec.ts'
import { pathInLane } from './veto.ts'

export const NOT_RUNNING = 'Your task is not running: it has ended, or waits for a person. Stop here.'

export function isAtWork(step: AttemptStep | undefined): step is AttemptStep {
  return step !== undefined && step.isRunning && !pendingHandIn(step.task)
}

/** What it throws reaches the member as the tool's error. */
export async function useTool(step: AttemptStep, call: ToolCall): Promise<ToolReply> {
  if (call.name === 'task_submit') return submit(step, call)
  if (!isAtWork(step)) throw new Error(NOT_RUNNING)
  if (call.name === 'task_ask') return ask(step, parse(questionSchema, call))
  if (call.name === 'task_post') return say(step, parse(postSchema, call))
  return call.name === 'task_widen' ? widen(step, parse(widenSchema, call)) : restore(step, parse(restoreSchema, call))
}

/** Models often write null for what they mean to leave out. */
function parse<Value>(schema: z.ZodType<Value>, { args }: ToolCall): Value {
  const result = schema.safeParse(JSON.parse(JSON.stringify(args ?? {}, (_, value: unknown) => value ?? undefined)))
  if (!result.success) throw new Error(z.prettifyError(result.error))
  return result.data
}

async function submit(step: AttemptStep, call: ToolCall): Promise<ToolReply> {
  const handIn = (): HandIn | undefined => step.task.attempt.handIns.find(({ id }) => id === call.id)
  if (!handIn()) receive(step, call)
  const { turn } = step.task.attempt
  const isOwnTurn = (): boolean => step.isRunning && step.task.attempt.turn === turn
  await step.shop.book.until(step.run.id, () => !isOwnTurn() || !!handIn()?.result, step.signal)

  const judged = handIn()
  if (judged?.result === 'accepted') return { text: 'Accepted.', endsTurn: true }
  const objection = judged ? describeObjection(judged, step.outputOf) : ''
  if (isOwnTurn()) return { text: objection, endsTurn: false }
  return { text: [objection, NOT_RUNNING].filter(Boolean).join('\n\n'), endsTurn: true }
}

function receive(step: AttemptStep, call: ToolCall): void {
  if (!isAtWork(step)) throw new Error(NOT_RUNNING)
  let submission: HandIn['submission']
  try {
    submission = parse(submissionSchema, call)
    const fault = submissionFault(step.task, submission)
    if (fault) throw new Error(fault)
  } catch (error) {
    step.decide(noteMalformed(step.attempt))
    throw error
  }
  const kept = spill(step.shop.artifactsFolder, `${step.attempt}-${step.task.attempt.handIns.length + 1}`, submission)
  step.decide(receiveHandIn(step.attempt, call.id, kept.submission, kept.artifact))
}

function ask(step: AttemptStep, { question, options = [] }: z.output<typeof questionSchema>): ToolReply {
  return askAndWait(step, { kind: 'question', task: step.task.id, member: step.task.attempt.member, question, options })
}

function widen(step: AttemptStep, { paths: typed, reason }: z.output<typeof widenSchema>): ToolReply {
  const paths = typed.map((one) => normalizePattern(pathInLane(step.task, one, (file) => file) ?? one))
  const barred = paths.find((one) => leavesRepository(one) || one.startsWith('!') || isSecretFile(one))
  if (barred) throw new Error(`${barred} cannot be in any scope.`)
  return askAndWait(step, { kind: 'scope', task: step.task.id, member: step.task.attempt.member, paths, reason })
}

function askAndWait(step: AttemptStep, subject: GateSubject & { task: string }): ToolReply {
  step.decide(whileRunning(step.attempt, (_, run) => askPerson(run, subject)))
  return { text: 'Asked. The answer will start your next turn.', endsTurn: true }
}

function say(step: AttemptStep, { text, to = '' }: z.output<typeof postSchema>): ToolReply {
  const { members, tasks } = step.run
  const member = members.find(({ name }) => name.toLowerCase() === to.toLowerCase())?.name
  if (!member && !['', 'person', 'captain'].includes(to.toLowerCase())) {
    throw new Error(`There is no ${to}. The team is ${members.map(({ name }) => name).join(', ')}.`)
  }
  const open = tasks.filter((task) => member && task.attempt?.member === member && !isFinished(task))
  const recipient = open.find((task) => task.state === 'running') ?? open[0]
  step.decide(
    postFromMember(
      step.attempt,
      to ? 'message' : 'note',
      member && !recipient ? `@${member} ${text}` : text,
      recipient,
    ),
  )
  return {
    text: member && !recipient ? `${member} is on no task, so only the person will see this.` : 'Posted.',
    endsTurn: false,
  }
}

async function restore(step: AttemptStep, { paths }: z.output<typeof restoreSchema>): Promise<ToolReply> {
  // A link that the member made is itself the change to undo, so links are not followed.
  const asked = paths.flatMap((target) => pathInLane(step.task, target, (file) => file) ?? [])
  const lane = await step.lane()
  const changes = (await lane.work()).changes.filter(({ path }) =>
    asked.some(
      (named) =>
        named === '' ||
        path === named ||
        path.startsWith(`${named}/`) ||
        (path.endsWith('/') && named.startsWith(path)),
    ),
  )
  await lane.discard(changes)
  return {
    text: changes.length > 0 ? `Restored ${changes.length} file(s).` : 'You had not changed those paths.',
    endsTurn: false,
  }
}
