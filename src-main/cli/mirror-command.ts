// The command that shows the runs of other team plugins.
import { styleText } from 'node:util'
import type { Translator } from '#shared/i18n/translate.ts'
import {
  countsOf,
  cycleFacts,
  isStillToDo,
  isTaskState,
  type MirroredRun,
  type MirroredTask,
  runFacts,
  taskFacts,
} from '#shared/mirror.ts'
import { planToJson } from '#shared/plan/export.ts'
import { PLAN_LIMITS } from '#shared/plan/plan.ts'
import { findRun } from '../mirrors/read-mirror.ts'
import { partIn, remainingPlan } from '../mirrors/to-plan.ts'
import { resolveUserPath } from '../paths.ts'
import { mark, oneLine } from './run-text.ts'
import type { Session } from './session.ts'

const SHOWN_START = /^.{0,160}/u

export async function mirror(session: Session, folder: string, { plan }: { plan?: string }): Promise<void> {
  const { engine } = await session.connect()
  const { text } = session
  const workspace = resolveUserPath(folder)
  const found = await engine.call('readMirrors', { workspace })
  const runs = [...found.runs, ...found.nativeTeams, ...found.bots]
  for (const problem of found.problems) session.tell(warning(text.say(problem)))
  if (plan !== undefined) return printPlan(session, partIn(findRun(runs, plan), workspace))

  const inWords = (list: MirroredRun[]): object[] =>
    list.map((run) => ({ ...run, problems: run.problems.map(text.say) }))
  const document = {
    runs: inWords(found.runs),
    nativeTeams: inWords(found.nativeTeams),
    bots: inWords(found.bots),
    problems: found.problems.map(text.say),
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
  session.print(JSON.parse(planToJson(plan)), () => [yaml.trimEnd()])
}

function runLines(run: MirroredRun, text: Translator): string[] {
  const { t, say } = text
  const names = run.members.map((member) => member.name)
  return [
    `${styleText('bold', brief(run.id))}  ${styleText('dim', oneLine(`${run.source} · ${run.folder}`))}`,
    ...(run.goal && run.goal !== run.id ? [brief(run.goal)] : []),
    oneLine([t(`mirror.state.${run.state}`), ...runFacts({ ...run, counts: countsOf(run) }, text)].join(' · ')),
    ...(names.length > 0 ? [styleText('dim', brief(t('mirror.members', { names })))] : []),
    ...run.tasks.map((task) => `  ${taskLine(task, text)}`),
    ...(run.cycles ?? []).map(
      (cycle) =>
        `  ↻ ${brief(`${cycle.id}: ${cycle.objective}`)}  ${styleText('dim', brief(cycleFacts(cycle, text).join(' · ')))}`,
    ),
    ...run.problems.map((problem) => `  ${warning(say(problem))}`),
  ]
}

function taskLine(task: MirroredTask, text: Translator): string {
  const facts = styleText('dim', brief(taskFacts(task, text).join(' · ')))
  return `${mark(isTaskState(task.state) ? task.state : 'blocked')} ${brief(`${task.id}: ${task.title}`)}  ${facts}`
}

function warning(text: string): string {
  return styleText('yellow', `! ${oneLine(text)}`)
}

function brief(text: string): string {
  const line = oneLine(text)
  const start = SHOWN_START.exec(line)?.[0] ?? ''
  return start === line ? line : `${start}…`
}
