// The API's methods about one run.
import fs from 'node:fs/promises'
import type { Handlers } from '#shared/api/api.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { captainsWork } from '#shared/run/captain.ts'
import { taskOfGate } from '#shared/run/gate.ts'
import { attemptsOf } from '#shared/run/lookup.ts'
import { summarize } from '#shared/run/progress.ts'
import { planOf } from '#shared/run/revision.ts'
import type { Run } from '#shared/run/run.ts'
import { diffOfFile } from '../git/diffs.ts'
import { changesOf } from '../runs/changes.ts'
import { answer } from '../runs/desk.ts'
import { interpret, type Reply } from '../runs/rules/answers.ts'
import { refuseUnread } from '../runs/rules/answers-unread.ts'
import { requestChanges } from '../runs/rules/comments.ts'
import { archiveRun, controlTask, discardRun, pauseRun, requireTask, stopRun } from '../runs/rules/controls.ts'
import { type Decision, runIdIn } from '../runs/rules/decision.ts'
import { sendMessage } from '../runs/rules/posts.ts'
import { askCaptain } from '../runs/rules/requests.ts'
import { revisePlan } from '../runs/rules/revising.ts'
import { requireRoutes } from '../runs/rules/routing.ts'
import { whenCaughtUp } from '../runs/unrecorded-moves.ts'
import { checkWishes } from '../shipping/wishes.ts'
import type { Engine } from './engine.ts'
import { checkCaptain } from './goal-handlers.ts'

type RunMethod =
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
  | 'getArtifact'
  | 'getChanges'
  | 'getFileDiff'

export function runHandlers(engine: Engine): Pick<Handlers, RunMethod> {
  const { book, repositoryOf } = engine.shop
  const decide = (run: string, decision: Decision): Promise<Run> =>
    whenCaughtUp(engine.shop, run, () => book.decide(run, decision))
  const command = async (run: string, decision: Decision): Promise<void> => void (await decide(run, decision))

  async function checkReply(run: Run, reply: Reply): Promise<void> {
    const { gate, answer: meant } = interpret(run, reply)
    refuseUnread(run, gate, meant, reply)
    if (reply.wishes) await checkWishes(await repositoryOf(run), run, reply.wishes)
    if (meant === 'revise' && taskOfGate(gate) === undefined) await checkCaptain(engine, run)
    if (meant !== 'approve') return
    const { catalogue } = await engine.planRules(run.dsh)
    if (catalogue) requireRoutes(run, gate, engine.preferences.settings, catalogue)
  }

  return {
    getEvents: ({ run }) => book.store.events(book.get(run).id),

    pauseRun: ({ run, paused }) => command(run, pauseRun(paused)),
    stopRun: ({ run }) => command(run, stopRun),
    discardRun: ({ run }) => command(run, discardRun),
    archiveRun: ({ run, archived }) => command(run, archiveRun(archived)),
    controlTask: ({ run, task, action }) => command(run, controlTask(task, action)),
    sendMessage: ({ run, task, text }) =>
      command(run, captainsWork(book.get(run))?.id === task ? askCaptain(text) : sendMessage(task, text)),
    async answerGate(reply) {
      const run = book.find(runIdIn(reply.gate))
      if (run?.gates.some(({ id, closed }) => id === reply.gate && !closed)) await checkReply(run, reply)
      return summarize(await whenCaughtUp(engine.shop, runIdIn(reply.gate), () => answer(book, reply)))
    },

    async revisePlan({ run, planRevision, plan }) {
      const revised = await decide(run, revisePlan(planRevision, plan, await engine.planRules(book.get(run).dsh)))
      return { plan: planOf(revised), planRevision: revised.planRevision }
    },

    async requestChanges({ run, task, comments }) {
      const [before, after] = await whenCaughtUp(
        engine.shop,
        run,
        () => [book.get(run), book.decide(run, requestChanges(comments, task))] as const,
      )
      const repairs = after.tasks.filter((one) => one.kind === 'repair' && one.derived && !before.tasks.includes(one))
      return repairs.length > 0 || task === undefined ? repairs.map(({ id }) => id) : [task]
    },

    getArtifact({ run, handIn }) {
      const handIns = book
        .get(run)
        .tasks.flatMap(attemptsOf)
        .flatMap((attempt) => attempt.handIns)
      const found = handIns.find(({ id }) => id === handIn)
      if (!found) throw new Refusal('input', message('problem.badRequest', { detail: handIn }))
      return found.artifact ? fs.readFile(found.artifact.file, 'utf8') : found.submission.summary
    },

    async getChanges({ run: id, task }) {
      const run = book.get(id)
      return changesOf(await repositoryOf(run), run, task === undefined ? undefined : requireTask(run, task))
    },
    getFileDiff: async ({ run, from, to, path, oldPath }) =>
      diffOfFile(await repositoryOf(book.get(run)), from, to, path, oldPath),
  }
}
