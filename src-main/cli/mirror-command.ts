// The command that shows the runs of other team plugins.
import path from 'node:path'
import { styleText } from 'node:util'
import type { Translator } from '#shared/i18n/translate.ts'
import { isStillToDo, isTaskState, type MirroredRun, type MirroredTask } from '#shared/mirror.ts'
import { planToJson } from '#shared/plan/export.ts'
import { PLAN_LIMITS } from '#shared/plan/plan.ts'
import type { TaskState } from '#shared/run/run.ts'
import { findRun, readMirror } from '../mirrors/read-mirror.ts'
import { remainingPlan } from '../mirrors/to-plan.ts'
import { oneLine } from './run-text.ts'
import type { Session } from './session.ts'

const MARKS: Record<TaskState, [Parameters<typeof styleText>[0], string]> = {
  pending: ['dim', '○'],
  running: ['blue', '●'],
  blocked: ['yellow', '?'],
  completed: ['green', '✓'],
  failed: ['red', '✗'],
  cancelled: ['dim', '–'],
}
const SHOWN_START = /^.{0,160}/u

export async function mirror(session: Session, folder: string, { plan }: { plan?: string }): Promise<void> {
  // Only for the language in Settings.
  await session.connect()
  const { text } = session
  const workspace = path.resolve(folder)
  const { runs, problems } = await readMirror(workspace)
  for (const problem of problems) session.tell(warning(text.say(problem)))
  if (plan !== undefined) return printPlan(session, findRun(runs, plan))

  const document = {
    runs: runs.map((run) => ({ ...run, problems: run.problems.map(text.say) })),
    problems: problems.map(text.say),
  }
  session.print(document, () => {
    if (runs.length === 0) return [oneLine(text.t('mirror.none', { path: workspace }))]
    const hint = runs.some((run) => run.tasks.some(isStillToDo)) ? [styleText('dim', text.t('mirror.hint'))] : []
    return [[...runs.map((run) => runLines(run, text).join('\n')), ...hint].join('\n\n')]
  })
}

function printPlan(session: Session, run: MirroredRun): void {
  const { text } = session
  const { plan, yaml } = remainingPlan(run, text)
  for (const problem of run.problems) session.tell(warning(text.say(problem)))
  if (plan.tasks.length > PLAN_LIMITS.tasks)
    session.tell(warning(text.t('mirror.plan.large', { found: plan.tasks.length, most: PLAN_LIMITS.tasks })))
  // Quoting escapes the other control characters. These stay raw in a quoted string, and can drive a terminal.
  const escaped = yaml.replace(/[\u007F-\u009F]/g, (raw) => `\\u${raw.charCodeAt(0).toString(16).padStart(4, '0')}`)
  session.print(JSON.parse(planToJson(plan)), () => [escaped.trimEnd()])
}

function runLines(run: MirroredRun, text: Translator): string[] {
  const { t, say } = text
  const { phase, loggedPhase: logged, unreadMessages: count, tasks } = run
  const facts = [
    t(`mirror.state.${run.state}`),
    run.archived && t('mirror.archived'),
    phase && t('mirror.phase', { phase }),
    logged && logged !== phase && t('mirror.loggedPhase', { logged }),
    t('mirror.progress', { done: tasks.filter((task) => task.state === 'completed').length, all: tasks.length }),
    count && t('mirror.unread', { count }),
  ]
  const names = run.members.map((member) => member.name)
  return [
    `${styleText('bold', brief(run.id))}  ${styleText('dim', oneLine(`${run.source} · ${run.folder}`))}`,
    ...(run.goal && run.goal !== run.id ? [brief(run.goal)] : []),
    oneLine(facts.filter(Boolean).join(' · ')),
    ...(names.length > 0 ? [styleText('dim', brief(t('mirror.members', { names })))] : []),
    ...tasks.map((task) => `  ${taskLine(task, text)}`),
    ...run.problems.map((problem) => `  ${warning(say(problem))}`),
  ]
}

function taskLine({ id, title, state, owner, verdict, dependsOn }: MirroredTask, { t }: Translator): string {
  const isKnown = isTaskState(state)
  const details = [
    owner,
    isKnown ? t(`taskState.${state}`) : state,
    verdict,
    dependsOn.length > 0 && t('mirror.after', { tasks: dependsOn }),
  ]
  const mark = styleText(...MARKS[isKnown ? state : 'blocked'])
  return `${mark} ${brief(`${id}: ${title}`)}  ${styleText('dim', brief(details.filter(Boolean).join(' · ')))}`
}

function warning(text: string): string {
  return styleText('yellow', `! ${oneLine(text)}`)
}

function brief(text: string): string {
  const line = oneLine(text)
  const start = SHOWN_START.exec(line)?.[0] ?? ''
  return start === line ? line : `${start}…`
}
