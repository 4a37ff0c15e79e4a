// Answers what the bridge asks on a member's behalf.
import { setTimeout as sleep } from 'node:timers/promises'
import type { ApprovalRequest, EngineCalls } from '#shared/bridge-protocol.ts'
import { findAttempt, frontierOf } from '#shared/run/frontier.ts'
import { isHalted } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import { advisersTools } from '../advisers.ts'
import { gateFor, requestApproval, type ToolSubject } from '../rules/approvals.ts'
import { meter } from '../rules/attempts.ts'
import { asPlainBody } from '../rules/briefing.ts'
import { askPerson, runIdIn, whileRunning } from '../rules/decision.ts'
import { checkRunBudget, checkTaskBudget } from '../rules/limits.ts'
import { deliverMail, describePost, postsFor } from '../rules/posts.ts'
import { providerRestLeft } from '../rules/turns.ts'
import { AttemptStep, type Workshop } from '../step.ts'
import { outputListeners } from '../steps/checks.ts'
import type { Watch } from '../watch.ts'
import { WRITING_TOOLS } from './spec.ts'
import { Swings } from './swings.ts'
import { isAtWork, NOT_RUNNING } from './tool-call.ts'
import { useTool } from './tools.ts'
import { pathInLane, textArgument, vetoOf } from './veto.ts'

const DETAIL_LENGTH = 200
/** A long backoff may end early, when the task that began it is stopped or moved to another provider. */
const REST_CHECK_MS = 5000

interface Overseers {
  /** Holds a member back while no app or command is driving its run. */
  whenDriven: (run: string) => Promise<void>
  watch: Watch
  signal: AbortSignal
}

export function memberCalls(shop: Workshop, { whenDriven, watch, signal }: Overseers): EngineCalls {
  const swings = new Swings()
  const stepFor = async (attempt: string, madeProgress = false): Promise<AttemptStep | undefined> => {
    const run = shop.book.find(runIdIn(attempt))
    if (!run || !findAttempt(run, attempt)) return undefined
    const step = new AttemptStep(shop, attempt, signal)
    if (step.isRunning) await whenDriven(run.id)
    watch.heard(attempt, madeProgress)
    return step
  }

  return {
    async vetRequest(attempt, request) {
      const step = await stepFor(attempt)
      if (!step || !(await mayCallModel(step))) return null
      step.show({ kind: 'thinking' })
      step.decide(deliverMail(attempt, request))
      const mail = postsFor(step.run, step.task).filter(({ delivered }) => delivered?.request === request)
      return { mail: mail.map((post) => asPlainBody(describePost(post))) }
    },
    async vetTool(call) {
      const isEdit = WRITING_TOOLS.includes(call.name)
      const step = await stepFor(call.attempt, isEdit)
      if (!isAtWork(step)) return NOT_RUNNING
      const typed = textArgument(call, 'file_path')
      const file = pathInLane(step.task, typed) ?? typed
      const detail = textArgument(call, 'command') || textArgument(call, 'pattern') || file
      step.show({ kind: 'tool', tool: call.name, detail: detail.slice(0, DETAIL_LENGTH) })
      const isWatched = isEdit && shop.settings().swingGuard
      return vetoOf(step.run, step.task, call) ?? (isWatched ? stopSwing(step, file, swings.note(call, file)) : null)
    },
    async approve(request) {
      const step = await stepFor(request.attempt)
      return isAtWork(step) && awaitApproval(step, request)
    },
    async callTool(call) {
      const step = await stepFor(call.attempt, true)
      if (!step) throw new Error(NOT_RUNNING)
      const advised = advisersTools(shop.advisers, step.run, step.task).find(({ spec }) => spec.name === call.name)
      return advised && isAtWork(step) ? { text: await advised.use(call), endsTurn: false } : useTool(step, call)
    },
    commandOutput: (id, text) => outputListeners.get(id)?.(text),
    meter(attempt, meterId, usage) {
      if (shop.book.find(runIdIn(attempt))) shop.book.tryTo(runIdIn(attempt), meter(attempt, meterId, usage))
    },
  }
}

/** Waits out a pause, a gate on the whole run, and the team's backoff. False if the member's turn should end instead. */
async function mayCallModel(step: AttemptStep): Promise<boolean> {
  const { book } = step.shop
  const { turn, seat } = step.task.attempt
  const isOwnTurn = (): boolean => isAtWork(step) && step.task.attempt.turn === turn
  const isHeld = (run: Run): boolean => run.paused || isHalted(run)
  while (isOwnTurn()) {
    step.decide(checkTaskBudget(step.attempt))
    if (step.isRunning) step.decide(checkRunBudget)
    const rest = providerRestLeft(
      book.unsettled().map((run) => ({ ...run, tasks: frontierOf(run).running })),
      seat?.route.provider,
      book.moment().now,
    )
    if (!isOwnTurn() || (!isHeld(step.run) && rest <= 0)) break
    step.show(isHeld(step.run) ? undefined : { kind: 'resting' })
    await book.until(step.run.id, (run) => !isHeld(run) || !isOwnTurn(), step.signal)
    if (rest > 0) await sleep(Math.min(rest, REST_CHECK_MS), undefined, { signal: step.signal })
  }
  return isOwnTurn()
}

function stopSwing(step: AttemptStep, path: string, swing: ReturnType<Swings['note']>): string | null {
  if (swing === 'steady') return null
  if (swing === 'again')
    step.decide(whileRunning(step.attempt, (task, run) => askPerson(run, { kind: 'swing', task: task.id, path })))
  return `Nothing was written: your edits to ${path} swing between the same two versions. Settle on one, find a third way, or ask with task_ask.`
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
