// What a run or a task has spent, against what it may.
import type { Settings } from '../settings.ts'
import { attemptsOf } from './lookup.ts'
import { usageOfAttempts } from './progress.ts'
import type { Attempt, Run, Task } from './run.ts'

export type Measure = 'tokens' | 'calls' | 'minutes' | 'money'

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
  const attempts = (task ? [task] : run.tasks).flatMap(attemptsOf)
  const { calls, input, output } = usageOfAttempts(attempts)
  const activeMs = task ? attempts.reduce((sum, attempt) => sum + attempt.activeMs, 0) : run.activeMs
  const budgets: Budget[] = [
    // Tokens read from the provider's cache cost a small part of the others, and a long task is mostly those.
    { measure: 'tokens', spent: input + output, limit: task ? settings.taskTokens : settings.runTokens },
    { measure: 'calls', spent: calls, limit: task ? settings.taskCalls : 0 },
    {
      measure: 'minutes',
      spent: Math.floor(activeMs / 60_000),
      limit: task ? settings.taskMinutes : settings.runMinutes,
    },
    {
      measure: 'money',
      spent: moneyOf(attempts, settings.prices) ?? 0,
      limit: task ? settings.taskMoney : settings.runMoney,
    },
  ]
  const extensions = run.gates.flatMap(({ subject, closed }) =>
    subject.kind === 'budget' && subject.task === task?.id && closed?.answer === 'extend' ? subject : [],
  )
  return budgets
    .filter(({ limit }) => limit > 0)
    .map((budget) => ({
      ...budget,
      limit: budget.limit + (extensions.findLast(({ measure }) => measure === budget.measure)?.spent ?? 0),
    }))
}
