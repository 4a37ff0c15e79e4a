// What a run or a task has spent, against what it may.
import type { Settings } from '../settings.ts'
import { frontierOf } from './frontier.ts'
import { attemptsOf } from './lookup.ts'
import { usageOf } from './progress.ts'
import type { Attempt, Run, Task } from './run.ts'

type Measure = 'tokens' | 'calls' | 'minutes' | 'money'

export interface Budget {
  measure: Measure
  spent: number
  limit: number
}

/** Undefined unless the user has given a price for some model that was used. */
export function moneyOf(attempts: readonly Attempt[], prices: Settings['prices']): number | undefined {
  const costs = attempts
    .flatMap(({ meters }) => Object.values(meters))
    .flatMap(({ model, input, cached, output }) => {
      const price = prices.find((one) => one.model === model)
      return price ? (input * price.input + cached * price.cached + output * price.output) / 1e6 : []
    })
  return costs.length > 0 ? costs.reduce((sum, cost) => sum + cost) : undefined
}

/** No task: of the whole run. An extension allows as much again, counted from what had been spent by then. */
export function budgetsOf(run: Run, task: Task | undefined, settings: Settings): Budget[] {
  const tasks = task ? [task] : run.tasks
  const activeMs = task ? attemptsOf(task).reduce((sum, attempt) => sum + attempt.activeMs, 0) : run.activeMs
  const budgets: [Measure, limit: number, spent: () => number][] = [
    [
      'tokens',
      task ? settings.taskTokens : settings.runTokens,
      () => (task ? paidTokens(task) : frontierOf(run).total(paidTokens)),
    ],
    ['calls', task ? settings.taskCalls : 0, () => usageOf(tasks).calls],
    ['minutes', task ? settings.taskMinutes : settings.runMinutes, () => Math.floor(activeMs / 60_000)],
    [
      'money',
      task ? settings.taskMoney : settings.runMoney,
      () => moneyOf(tasks.flatMap(attemptsOf), settings.prices) ?? 0,
    ],
  ]
  const extensions = run.gates.flatMap(({ subject, closed }) =>
    subject.kind === 'budget' && subject.task === task?.id && closed?.answer === 'extend' ? subject : [],
  )
  return budgets
    .filter(([, limit]) => limit > 0)
    .map(([measure, limit, spent]) => ({
      measure,
      spent: spent(),
      limit: limit + (extensions.findLast((extension) => extension.measure === measure)?.spent ?? 0),
    }))
}

/** Tokens read from the provider's cache cost a small part of the others, and a long task is mostly those. */
function paidTokens(task: Task): number {
  const { input, output } = usageOf([task])
  return input + output
}
