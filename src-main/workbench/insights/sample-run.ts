// A finished run with a known history, for the tests and the benchmark.
import { checkPlan } from '#shared/plan/check.ts'
import type { RunEvent, RunFact } from '#shared/run/events.ts'
import { replay } from '#shared/run/fold.ts'
import { required } from '#shared/run/lookup.ts'
import { summarize } from '#shared/run/progress.ts'
import type { Run } from '#shared/run/run.ts'
import { newRun } from '../../runs/rules/staging.ts'
import type { RunChange } from '../../store/run-store.ts'

interface Sample extends Partial<Pick<Run, 'dsh' | 'workspace' | 'origin'>> {
  id: string
  stagedAt: number
  /** Until it is approved. All of its work is then done at once. */
  waitMs: number
  tasks: { member: string; model: string; tokens: number; refusals: number }[]
}

export function sampleRun({
  id,
  stagedAt,
  waitMs,
  tasks,
  dsh = 'user',
  workspace = '/project',
  origin,
}: Sample): RunChange {
  const { plan } = checkPlan({
    goal: `Sample ${id}`,
    members: [...new Set(tasks.map(({ member }) => member))].map((name) => ({ name })),
    tasks: tasks.map(({ member }, index) => ({ id: `t${index}`, title: `Task ${index}`, member })),
  })
  const base = { branch: 'main', commit: 'c' }
  const run = {
    ...newRun(required(plan, 'a plan'), { id, dsh, workspace, repository: workspace, base, now: stagedAt }),
    origin,
  }
  const work = tasks.flatMap(({ member, model, tokens, refusals }, index): RunFact[] => {
    const [task, attempt] = [`t${index}`, `${id}-a${index}`]
    const submission = { summary: 'What was done, and why. '.repeat(20), outcome: 'done' as const, findings: [] }
    const handIns = Array.from({ length: refusals + 1 }, (_, round): RunFact[] => [
      { type: 'hand-in.received', task, handIn: `${attempt}-${round}`, submission },
      round < refusals
        ? { type: 'hand-in.settled', task, result: 'refused', objection: { kind: 'paths', faults: [] } }
        : { type: 'hand-in.settled', task, result: 'accepted' },
    ])
    return [
      { type: 'attempt.started', task, attempt, member },
      {
        type: 'attempt.seated',
        task,
        seat: { lane: '/lane', home: '/dsh', session: attempt, route: { provider: 'p', model } },
      },
      {
        type: 'attempt.metered',
        task,
        attempt,
        meter: 'm',
        usage: { model, calls: 1, input: tokens, cached: 0, output: 0 },
      },
      ...handIns.flat(),
      { type: 'task.moved', task, state: 'completed' },
    ]
  })
  const at = (time: number, facts: RunFact[]): RunEvent[] => facts.map((fact) => ({ ...fact, at: time }))
  const events = [
    ...at(stagedAt, [
      { type: 'run.staged', run },
      { type: 'gate.opened', gate: `${id}-g1`, subject: { kind: 'plan', modified: [] } },
    ]),
    ...at(stagedAt + waitMs, [
      { type: 'gate.closed', gate: `${id}-g1`, answer: 'approve' },
      { type: 'run.approved', commit: base.commit },
      ...work,
      { type: 'run.ended', phase: 'delivered' },
    ]),
  ]
  const after = replay(events)
  return { after, events, summary: summarize(after), settled: true }
}
