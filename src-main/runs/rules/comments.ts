// A person's comments on lines of the diff.
import type { ApiInput } from '#shared/api/api.ts'
import { message } from '#shared/i18n/message.ts'
import { Refusal } from '#shared/problem.ts'
import { isFinished } from '#shared/run/lookup.ts'
import type { Run, Task } from '#shared/run/run.ts'
import { requirePhase, requireTask, wrongAction } from './controls.ts'
import { type Decision, reopen } from './decision.ts'
import { post } from './posts.ts'
import { holdDependents, landedPaths, orderRepair, originOf } from './repairs.ts'

type Comment = ApiInput<'requestChanges'>['comments'][number]

const QUOTED_LENGTH = 200

export function requestChanges(comments: Comment[], taskId?: string): Decision {
  return (run, moment) => {
    requirePhase(run, 'active')
    const named = taskId === undefined ? undefined : requireTask(run, taskId)
    if (named?.state === 'cancelled') throw wrongAction(named)
    if (named && !isFinished(named)) return post(run, named, 'message', comments.map(describe).join('\n'))

    const bySource = Map.groupBy(comments, ({ path }) => originOf(run, named ?? lastToChange(run, path)))
    const repairs = [...bySource].map(([source, own]) => {
      const objective = moment.say(message('derived.commentsObjective', { title: source.title }))
      return { source, ...orderRepair(run, { source, faults: own.map(describe), objective }, moment) }
    })
    return [
      ...reopen(run),
      ...repairs.flatMap(({ facts }) => facts),
      ...holdDependents(run, new Map(repairs.map(({ source, id }) => [source.id, id]))),
    ]
  }
}

function lastToChange(run: Run, path: string): Task {
  const landedAt = (task: Task): number => task.attempt?.endedAt ?? 0
  const authors = run.tasks.filter((task) => landedPaths(task).includes(path))
  const last = authors.toSorted((a, b) => landedAt(a) - landedAt(b)).at(-1)
  if (!last) throw new Refusal('input', message('problem.noAuthor', { path }))
  return last
}

function describe({ path, side, line, quote, text }: Comment): string {
  return `${path}:${line} ${side === 'old' ? '-' : ''}\`${quote.trim().slice(0, QUOTED_LENGTH)}\`: ${text}`
}
