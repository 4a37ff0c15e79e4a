// A run for tests of the rules, with no engine around it.
import { createTranslator } from '#shared/i18n/translate.ts'
import { checkPlan } from '#shared/plan/check.ts'
import type { RunFact } from '#shared/run/events.ts'
import { fold } from '#shared/run/fold.ts'
import type { Run } from '#shared/run/run.ts'
import { settingsSchema } from '#shared/settings.ts'
import { type Decision, move } from './decision.ts'
import { newRun } from './staging.ts'

/** Approved. By default with tasks `a`, `b` and `c` for one member who keeps her context. */
export function approvedRun(
  id = 'r',
  tasks: object[] = ['a', 'b', 'c'].map((task) => ({ id: task, title: task })),
): Run {
  const { plan } = checkPlan({ goal: 'Test', members: [{ name: 'ana', keepContext: true }], tasks })
  const run = newRun(plan, {
    id,
    dsh: 'user',
    workspace: '/',
    repository: '/project/.git',
    base: { branch: 'main', commit: 'c' },
    now: 0,
  })
  return after(run, [() => [{ type: 'run.approved', commit: 'c' }]])
}

export function after(start: Run, decisions: Decision[], now = 0): Run {
  const moment = { now, settings: settingsSchema.parse({}), say: createTranslator('en').say }
  const stamped = (facts: RunFact[]): Parameters<typeof fold>[1] => facts.map((fact) => ({ ...fact, at: now }))
  return decisions.reduce((run, decide) => fold(run, stamped(decide(run, moment))), start)
}

/** The attempt's id is the run's and the task's, as in `r-a`. */
export function start(task: string): Decision {
  return (run) => [
    { type: 'attempt.started', task, attempt: `${run.id}-${task}`, member: 'ana' },
    move({ id: task }, 'running'),
  ]
}

export function seat(task: string, lane: string): Decision {
  const route = { provider: 'p', model: 'm' }
  return () => [{ type: 'attempt.seated', task, seat: { lane, home: '/', session: 's', route } }]
}
