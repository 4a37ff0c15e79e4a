// Carries out a member's calls of our own tools.
import { randomUUID } from 'node:crypto'
import type * as z from 'zod'
import type { ToolCall, ToolReply } from '#shared/bridge-protocol.ts'
import { createTranslator } from '#shared/i18n/translate.ts'
import { leavesRepository, normalizePattern } from '#shared/plan/scope.ts'
import { teamOf } from '#shared/run/captain.ts'
import type { GateSubject } from '#shared/run/gate.ts'
import { isFinished } from '#shared/run/lookup.ts'
import { readArtifact } from '../rules/artifacts.ts'
import { askPerson, whileRunning } from '../rules/decision.ts'
import { postFromMember } from '../rules/posts.ts'
import { routeQuestion } from '../rules/questions.ts'
import { isSecretFile } from '../rules/secret-files.ts'
import type { AttemptStep } from '../step.ts'
import { answerSearch, codeSearchSchema } from './code-search.ts'
import { handIn } from './hand-in.ts'
import { artifactSchema, decisionSchema, postSchema, questionSchema, restoreSchema, widenSchema } from './own-tools.ts'
import { argumentsOf, isAtWork, NOT_RUNNING } from './tool-call.ts'
import { pathInLane } from './veto.ts'

/** What it throws reaches the member as the tool's error. */
export async function useTool(step: AttemptStep, call: ToolCall): Promise<ToolReply> {
  if (call.name === 'task_submit' || call.name === 'plan_propose') return handIn(step, call)
  if (!isAtWork(step)) throw new Error(NOT_RUNNING)
  switch (call.name) {
    case 'task_ask':
      return ask(step, argumentsOf(questionSchema, call))
    case 'task_post':
      return say(step, argumentsOf(postSchema, call))
    case 'task_widen':
      return widen(step, argumentsOf(widenSchema, call))
    case 'task_restore':
      return restore(step, argumentsOf(restoreSchema, call))
    case 'task_decide':
      return logDecision(step, argumentsOf(decisionSchema, call))
    case 'artifact_write':
      return writeArtifact(step, argumentsOf(artifactSchema, call))
    case 'code_search':
      return answerSearch(step, argumentsOf(codeSearchSchema, call))
    default:
      throw new Error(`There is no tool ${call.name}.`)
  }
}

function ask(step: AttemptStep, question: z.output<typeof questionSchema>): ToolReply {
  const routed = routeQuestion(step.run, step.task, question, step.shop.settings())
  return typeof routed === 'string' ? { text: routed, endsTurn: false } : askAndWait(step, routed)
}

function logDecision(step: AttemptStep, { question, choice }: z.output<typeof decisionSchema>): ToolReply {
  step.decide(postFromMember(step.attempt, 'decision', `${question}\n\n${choice}`))
  return { text: 'Logged.', endsTurn: false }
}

function writeArtifact(step: AttemptStep, { name, text }: z.output<typeof artifactSchema>): ToolReply {
  const artifact = { id: randomUUID(), ...readArtifact(step.run, step.task, name, text) }
  step.shop.book.keepOutput(artifact.id, text)
  step.record({ type: 'artifact.written', task: step.task.id, artifact })
  const faults = artifact.faults.map(createTranslator('en').say)
  return {
    text: faults.length > 0 ? `Written, but it would be refused: ${faults.join(' ')}` : 'Written.',
    endsTurn: false,
  }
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
  const [members, { tasks }] = [teamOf(step.run), step.run]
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
