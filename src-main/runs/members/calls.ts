// Answers what the bridge asks on a member's behalf.
import type { ApprovalRequest, EngineCalls } from '#shared/bridge-protocol.ts'
import { findAttempt } from '#shared/run/lookup.ts'
import { gateFor, requestApproval, type ToolSubject } from '../rules/approvals.ts'
import { meter } from '../rules/attempts.ts'
import { asPlainBody } from '../rules/briefing.ts'
import { runIdIn } from '../rules/decision.ts'
import { deliverMail, describePost, postsFor } from '../rules/posts.ts'
import { AttemptStep, type Workshop } from '../step.ts'
import { isAtWork, NOT_RUNNING, useTool } from './tools.ts'
import { pathInLane, textArgument, vetoOf } from './veto.ts'

const DETAIL_LENGTH = 200

/** `whenDriven` holds a member back while no app or command is driving its run. */
export function memberCalls(
  shop: Workshop,
  whenDriven: (run: string) => Promise<void>,
  signal: AbortSignal,
): EngineCalls {
  const stepFor = async (attempt: string): Promise<AttemptStep | undefined> => {
    const run = shop.book.find(runIdIn(attempt))
    if (!run || !findAttempt(run, attempt)) return undefined
    const step = new AttemptStep(shop, attempt, signal)
    if (step.isRunning) await whenDriven(run.id)
    return step
  }

  return {
    async vetRequest(attempt, request) {
      const step = await stepFor(attempt)
      if (!step) return null
      const { turn } = step.task.attempt
      if (step.run.paused) step.show(undefined)
      await shop.book.until(step.run.id, (run) => !run.paused || !step.isRunning, signal)
      if (!isAtWork(step) || step.task.attempt.turn !== turn) return null
      step.show({ kind: 'thinking' })
      step.decide(deliverMail(attempt, request))
      const mail = postsFor(step.run, step.task).filter(({ delivered }) => delivered?.request === request)
      return { mail: mail.map((post) => asPlainBody(describePost(post))) }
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
    async approve(request) {
      const step = await stepFor(request.attempt)
      return isAtWork(step) && awaitApproval(step, request)
    },
    async callTool(call) {
      const step = await stepFor(call.attempt)
      if (!step) throw new Error(NOT_RUNNING)
      return useTool(step, call)
    },
    meter(attempt, meterId, usage) {
      if (shop.book.find(runIdIn(attempt))) shop.book.decide(runIdIn(attempt), meter(attempt, meterId, usage))
    },
  }
}

async function awaitApproval(step: AttemptStep, request: ApprovalRequest): Promise<boolean> {
  const { id: task, attempt } = step.task
  const [command, folder] = [textArgument(request, 'command'), textArgument(request, 'workdir')]
  const detail = command
    ? [folder && `cd ${folder}`, command].filter(Boolean).join('; ')
    : JSON.stringify(request.args ?? {})
  const asked: ToolSubject = {
    kind: 'tool',
    task,
    member: attempt.member,
    tool: request.tool,
    detail,
    reason: request.reason,
  }

  step.decide(requestApproval(step.attempt, asked, request.id))
  const id = gateFor(step.run, asked, request.id)?.id
  const run = await step.shop.book.until(
    step.run.id,
    ({ gates }) => !gates.some((gate) => gate.id === id && !gate.closed),
    step.signal,
  )
  const { closed, usedBy } = run.gates.find((gate) => gate.id === id) ?? {}
  if (id && usedBy === undefined) step.record({ type: 'gate.used', gate: id, request: request.id })
  return step.isRunning && (closed?.answer === 'allow' || closed?.answer === 'allow-for-run')
}
