// The API's methods about one run.
import type { Handlers } from '#shared/api/api.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { attemptsOf } from '#shared/run/lookup.ts'
import { summarize } from '#shared/run/progress.ts'
import { planOf } from '#shared/run/revision.ts'
import type { Run } from '#shared/run/run.ts'
import { diffOfFile } from '../git/diffs.ts'
import { changesOf } from '../runs/changes.ts'
import { answer } from '../runs/desk.ts'
import { requestChanges } from '../runs/rules/comments.ts'
import { archiveRun, controlTask, discardRun, pauseRun, requireTask, stopRun } from '../runs/rules/controls.ts'
import type { Decision } from '../runs/rules/decision.ts'
import { sendMessage } from '../runs/rules/posts.ts'
import { revisePlan } from '../runs/rules/revising.ts'
import type { Engine } from './engine.ts'

type RunMethod =
  | 'getRun'
  | 'getEvents'
  | 'pauseRun'
  | 'stopRun'
  | 'discardRun'
  | 'archiveRun'
  | 'controlTask'
  | 'sendMessage'
  | 'revisePlan'
  | 'requestChanges'
  | 'answerGate'
  | 'getCheckOutput'
  | 'getChanges'
  | 'getFileDiff'
  | 'getConversation'

export function runHandlers(engine: Engine): Pick<Handlers, RunMethod> {
  const { book, activities, undisturbed, repositoryOf } = engine.shop
  const decide = (run: string, decision: Decision): Promise<Run> => undisturbed(() => book.decide(run, decision))
  const command = async (run: string, decision: Decision): Promise<void> => void (await decide(run, decision))

  return {
    getRun({ run: id = book.store.newestId() }) {
      if (id === undefined) throw new Refusal('input', message('problem.noRuns'))
      return { run: book.get(id), activities: activities.of(id) }
    },
    getEvents: ({ run }) => book.store.events(book.get(run).id),

    pauseRun: ({ run, paused }) => command(run, pauseRun(paused)),
    stopRun: ({ run }) => command(run, stopRun),
    discardRun: ({ run }) => command(run, discardRun),
    archiveRun: ({ run, archived }) => command(run, archiveRun(archived)),
    controlTask: ({ run, task, action }) => command(run, controlTask(task, action)),
    sendMessage: ({ run, task, text }) => command(run, sendMessage(task, text)),
    answerGate: async (reply) => summarize(await undisturbed(() => answer(book, reply))),

    async revisePlan({ run, planRevision, plan }) {
      const revised = await decide(run, revisePlan(planRevision, plan, await engine.planRules(book.get(run).dsh)))
      return { plan: planOf(revised), planRevision: revised.planRevision }
    },

    async requestChanges({ run, task, comments }) {
      const known = new Set(book.get(run).tasks.map(({ id }) => id))
      const { tasks } = await decide(run, requestChanges(comments, task))
      const added = tasks.map(({ id }) => id).filter((id) => !known.has(id))
      return added.length > 0 || task === undefined ? added : [task]
    },

    getCheckOutput({ check }) {
      const output = book.store.output(check)
      if (output === undefined) throw new Refusal('input', message('problem.noCheck', { check }))
      return output
    },

    async getChanges({ run: id, task }) {
      const run = book.get(id)
      return changesOf(await repositoryOf(run), run, task === undefined ? undefined : requireTask(run, task))
    },
    getFileDiff: async ({ run, from, to, path, oldPath }) =>
      diffOfFile(await repositoryOf(book.get(run)), from, to, path, oldPath),

    async getConversation({ run, task, attempt, from }) {
      const seat = attemptsOf(requireTask(book.get(run), task)).findLast(({ id }) => id === (attempt ?? id))?.seat
      if (!seat) return { messages: [] }
      const onGrowth = (): void => engine.publish({ type: 'conversation', run, task })
      const messages = await engine.conversations.read({ home: seat.home, session: seat.session, task }, onGrowth)
      return { messages: messages.slice(from) }
    },
  }
}
