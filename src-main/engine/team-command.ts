// Answers `/team` from a session of DSH, and the link to a run that those answers hold.
import { apiInputs } from '#shared/api/api.ts'
import { parseOrRefuse } from '#shared/api/issues.ts'
import { type CommandAnswer, RUN_LINK_PATH, type TeamCalls, type TeamCommand } from '#shared/bridge-protocol.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import type { RunSummary } from '#shared/run/progress.ts'
import { cut } from '#shared/text.ts'
import { parseTeamRequest } from '../dsh/team-request.ts'
import { findWorkspace } from '../git/repository.ts'
import type { Engine } from './engine.ts'
import { stageGoal } from './goal-handlers.ts'

const LISTED_RUNS = 5
const GOAL_LENGTH = 80

export function teamCalls(engine: Engine): TeamCalls {
  const { book } = engine.shop
  const linkTo = (run: string): string => `${engine.dshs.setup.status().url ?? ''}${RUN_LINK_PATH}/${run}`

  async function inApp(work: () => string | Promise<string>): Promise<CommandAnswer | null> {
    if (!engine.driver.isDriven()) return null
    try {
      return { kind: 'success', text: await work() }
    } catch (error) {
      const { say } = engine.translator()
      const { problems } = Refusal.from(error)
      return { kind: 'error', text: problems.map((problem) => say(problem.message)).join('\n') }
    }
  }

  async function answer({ name: command, input, cwd }: TeamCommand): Promise<string> {
    const { t } = engine.translator()
    const request = parseTeamRequest(input)
    if (request.kind === 'usage') return t('teamCommand.usage', { command })
    if (!cwd) throw new Refusal('input', message('teamCommand.noFolder'))
    if (request.kind !== 'goal') return status((await findWorkspace(cwd))?.root ?? cwd, command)
    const wanted = parseOrRefuse(apiInputs.stageGoal, { workspace: cwd, goal: request.goal, ...request.options })
    const { id } = await stageGoal(engine, wanted, 'user')
    engine.publish({ type: 'raise', run: id })
    return `${t('teamCommand.staged', { goal: headlineOf(request.goal) })}\n${linkTo(id)}`
  }

  function status(folder: string, command: string): string {
    const { t } = engine.translator()
    const runs = book.store
      .summaries()
      .filter(({ workspace, state }) => workspace === folder && state !== 'delivered' && state !== 'discarded')
    if (runs.length === 0) return t('teamCommand.noRuns', { folder, command })
    const more = runs.length > LISTED_RUNS ? [t('teamCommand.more', { count: runs.length - LISTED_RUNS })] : []
    return [...runs.slice(0, LISTED_RUNS).map(describe), ...more].join('\n\n')
  }

  function describe({ id, goal, state, finished, tasks, gates }: RunSummary): string {
    const { t } = engine.translator()
    const atWork = book
      .get(id)
      .tasks.filter((task) => task.state === 'running')
      .map(({ attempt, title }) => t('teamCommand.atWork', { member: attempt?.member ?? '', task: title }))
    return [
      t('teamCommand.run', { goal: headlineOf(goal), state: message(`runState.${state}`) }),
      ...(atWork.length > 0 ? atWork : [t('teamCommand.nobody')]),
      ...(tasks > 0 ? [t('teamCommand.progress', { finished, tasks })] : []),
      ...(gates.length > 0 ? [t('teamCommand.gates', { count: gates.length })] : []),
      linkTo(id),
    ].join('\n')
  }

  return {
    teamCommand: (command) => inApp(() => answer(command)),
    showRun: (run) =>
      inApp(() => {
        if (!book.find(run)) throw new Refusal('input', message('teamCommand.gone'))
        engine.publish({ type: 'raise', run })
        return engine.translator().t('teamCommand.shown')
      }),
  }
}

function headlineOf(goal: string): string {
  return cut(goal.split('\n')[0] ?? '', GOAL_LENGTH)
}
