// A run in words, for a terminal.
import { styleText } from 'node:util'
import type { LiveRun } from '#shared/api/api.ts'
import type { Translator } from '#shared/i18n/translate.ts'
import { commandsOf } from '#shared/plan/plan.ts'
import { plannedTasks } from '#shared/run/captain.ts'
import type { RunEvent } from '#shared/run/events.ts'
import { answersTo, describeFailure, type Gate, gateReason, openGates, taskOfGate } from '#shared/run/gate.ts'
import { acceptedHandIn, isFinished, landedCommit, passed, taskById } from '#shared/run/lookup.ts'
import { runState, tokensIn, usageOf } from '#shared/run/progress.ts'
import { waitsOf } from '#shared/run/waiting.ts'
import { type Activity, type Run, type Task, type TaskState, WHOLE_RUN } from '#shared/run/run.ts'
import type { Evidence } from './evidence.ts'
import { plain } from './session.ts'

const MARKS: Record<TaskState, [Parameters<typeof styleText>[0], string]> = {
  pending: ['dim', '○'],
  running: ['blue', '●'],
  blocked: ['yellow', '?'],
  completed: ['green', '✓'],
  failed: ['red', '✗'],
  cancelled: ['dim', '–'],
}

export const oneLine = (text: string): string => plain(text).replace(/\s+/g, ' ')
const short = (commit: string): string => commit.slice(0, 7)
/** Not by Intl.NumberFormat, whose data takes each command 10 ms to load. */
const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',')
export const mark = (state: TaskState): string => styleText(...MARKS[state])

export function headline(run: Run, { t }: Translator): string {
  return t('cli.headline', {
    id: run.id,
    state: t(`runState.${runState(run)}`),
    finished: plannedTasks(run).filter(isFinished).length,
    tasks: plannedTasks(run).length,
    tokens: grouped(tokensIn(usageOf(run.tasks))),
    branch: run.branch,
  })
}

export function taskLines(
  { run, activities, driven }: LiveRun,
  tasks: Task[],
  dshConnected: boolean,
  text: Translator,
): string[] {
  const waits = waitsOf(run, dshConnected, driven)
  const doing = new Map(Object.entries(activities))
  const describe = (activity?: Activity): string | undefined =>
    activity && text.t(`activity.${activity.kind}`, activity)
  const lines = tasks.map((task) => {
    const reason = waits.get(task.id)?.reason
    const now = reason ? text.say(reason) : (describe(doing.get(task.id)) ?? outcome(task, text))
    const details = [task.attempt?.member ?? task.member, now].filter(Boolean).join(' · ')
    return `${mark(task.state)} ${oneLine(`${task.id}: ${task.title}`)}  ${styleText('dim', oneLine(details))}`
  })
  const final = describe(doing.get(WHOLE_RUN))
  return final
    ? [...lines, `${mark('running')} ${text.t('cli.finalChecks')}  ${styleText('dim', oneLine(final))}`]
    : lines
}

function outcome(task: Task, { t }: Translator): string {
  const handIn = acceptedHandIn(task)
  if (handIn && task.kind === 'plan') return handIn.submission.summary
  const [commit, ref] = [landedCommit(task), task.attempt?.shelved?.ref]
  const count = new Set(handIn?.checks.filter((check) => check.purpose === 'verify').map((check) => check.command)).size
  const facts = [
    handIn?.submission.verdict,
    commit && t('cli.landed', { commit: short(commit) }),
    count > 0 && t('cli.checksPassed', { count }),
    ref && t('cli.shelved', { ref }),
  ]
  return facts.filter(Boolean).join(' · ') || t(`taskState.${task.state}`)
}

/** What a person has to decide, with the commands that do it. */
export function nextSteps(run: Run, evidence: Evidence, text: Translator): string[] {
  const { t } = text
  const state = runState(run)
  const waivers = run.waivedCommits.includes(run.head) ? [t('cli.waived', { commit: short(run.head) })] : []
  const gates = openGates(run).flatMap((gate) => gateLines(run, gate, evidence.get(gate.id), text))
  const resume =
    run.phase === 'staged' || (run.phase === 'active' && state !== 'ready')
      ? [t('cli.thenResume', { run: run.id })]
      : []
  return [
    ...waivers,
    ...gates,
    ...resume,
    ...(state === 'delivered'
      ? [
          t('cli.delivered', { base: [run.delivered?.remote, run.delivered?.branch].filter(Boolean).join('/') }),
          plain(run.delivered?.pullRequest ?? ''),
        ].filter(Boolean)
      : []),
  ]
}

function gateLines(run: Run, gate: Gate, evidence: string | undefined, { t, say }: Translator): string[] {
  const answers = answersTo(gate)
  const commandFor = (answer: string): string => {
    // After a failed push, `approve` tries that again. A bare `deliver` would move the user's branch instead.
    if (answer === 'deliver' && !Object.values(run.wishes).some(Boolean)) return `deliver ${run.id}`
    if (answer === 'reply') return `approve ${gate.id} --note '…'`
    if (answer === 'revise' && answer !== answers.at(-1)) return `approve ${gate.id} --answer revise --note '…'`
    if (answer === answers[0]) return `approve ${gate.id}`
    return answer === answers.at(-1) ? `reject ${gate.id}` : `approve ${gate.id} --answer ${answer}`
  }
  const reason = [taskOfGate(gate), say(gateReason(run, gate))].filter(Boolean).join(': ')
  const commands = gate.subject.kind === 'plan' ? commandsOf(run) : []
  const lane = gate.subject.kind === 'taken' ? taskById(run, gate.subject.task).attempt?.seat?.lane : undefined
  const options = gate.subject.kind === 'question' ? gate.subject.options : []
  return [
    styleText('yellow', oneLine(t('cli.gate', { gate: gate.id, reason }))),
    ...(commands.length > 0
      ? [`  ${t('cli.commands')}`, ...commands.map((command) => plain(command).replace(/^/gm, '    '))]
      : []),
    ...(evidence ? [plain(evidence).replace(/^/gm, '    ')] : []),
    ...(lane ? [`  ${lane}`] : []),
    ...options.map((option) => `  - ${oneLine(option)}`),
    ...answers.map((answer) => `  ${t(`answer.${answer}`)}: dsh-control-room ${commandFor(answer)}`),
  ]
}

/** A line for the events that a person following the run cares about. */
export function eventLine(run: Run, event: RunEvent, text: Translator): string | undefined {
  const { t, say } = text
  const line = (state: TaskState, subject: string, what: string): string =>
    `${mark(state)} ${oneLine(`${subject}: ${what}`)}`
  switch (event.type) {
    case 'attempt.started':
      return line('running', event.task, t('cli.started', { member: event.member }))
    case 'attempt.prepared':
    case 'hand-in.checked':
    case 'run.checked':
      if (passed(event.check)) return undefined
      return line('failed', 'task' in event ? event.task : t('cli.finalChecks'), say(describeFailure(event.check)))
    case 'attempt.cued':
      return event.cue.kind === 'backoff' ? line('running', event.task, t('waiting.provider')) : undefined
    case 'hand-in.settled': {
      const { objection } = event
      if (objection?.kind === 'rules') {
        const reasons = objection.problems.map(({ message }) => say(message)).join(' ')
        return line('failed', event.task, t('cli.refused.rules', { reasons }))
      }
      if (objection?.kind !== 'paths' && objection?.kind !== 'conflict') return undefined
      const paths = objection.kind === 'paths' ? objection.faults.map(({ path }) => path) : objection.paths
      return line('failed', event.task, t(`cli.refused.${objection.kind}`, { paths }))
    }
    case 'task.moved':
      return event.state === 'completed'
        ? line('completed', event.task, outcome(taskById(run, event.task), text))
        : undefined
    case 'gate.opened': {
      const gate = { id: event.gate, subject: event.subject, openedAt: event.at }
      const task = taskOfGate(gate)
      return task === undefined ? undefined : line('blocked', task, say(gateReason(run, gate)))
    }
    default:
      return undefined
  }
}
