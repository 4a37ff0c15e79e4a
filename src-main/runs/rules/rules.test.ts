// Plays random plans through the real rules, with members and people who do anything, in any order.
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { createTranslator } from '#shared/i18n/translate.ts'
import { checkPlan } from '#shared/plan/check.ts'
import { scopesOverlap } from '#shared/plan/scope.ts'
import { Refusal } from '#shared/problem.ts'
import { isCaptains, plannerOf } from '#shared/run/captain.ts'
import { fold } from '#shared/run/fold.ts'
import { answersTo, openGates } from '#shared/run/gate.ts'
import { isFinished, pendingHandIn, taskById } from '#shared/run/lookup.ts'
import { isHalted, runState } from '#shared/run/progress.ts'
import { changesSchema } from '#shared/run/proposal.ts'
import { waitsOf } from '#shared/run/waiting.ts'
import { settingsSchema } from '#shared/settings.ts'
import { answerGate } from './answers.ts'
import { startTasks } from './attempts.ts'
import { briefing } from './briefing.ts'
import { openGate } from './decision.ts'
import { acceptHandIn, receiveHandIn, refuseHandIn } from './hand-ins.ts'
import { deliverMail } from './posts.ts'
import { receiveProposal } from './proposals.ts'
import { askCaptain } from './requests.ts'
import { newRun } from './staging.ts'
import { endTurn } from './turns.ts'

const { say } = createTranslator('en')
const settings = settingsSchema.parse({})
const members = [{ name: 'ana' }, { name: 'bo' }, { name: 'rex', role: 'reviewer' }]
const finding = { severity: 'high', problem: 'Task x: p', requiredFix: 'f' }

const design = [
  { id: 'design', title: 't', kind: 'plan', objective: 'o', member: 'ana' },
  { id: 'go', title: 't', kind: 'approval', dependsOn: 'design' },
  { id: 'last', title: 't', dependsOn: 'go' },
]

const taskShape = fc.record({
  after: fc.array(fc.nat(), { maxLength: 2 }),
  isReview: fc.boolean(),
  member: fc.constantFrom(undefined, undefined, 'ana', 'bo'),
  inScope: fc.constantFrom(undefined, 'src', 'src/a', 'docs'),
})
const plans = fc
  .tuple(fc.array(taskShape, { minLength: 1, maxLength: 8 }), fc.integer({ min: 2, max: 3 }), fc.boolean())
  .map(([shapes, team, hasDesign]) => {
    const tasks = shapes.map(({ after, isReview, ...rest }, index) => {
      const dependsOn = index === 0 ? [] : after.map((n) => `t${n % index}`)
      const review = isReview &&
        dependsOn.length > 0 && { kind: 'review', reviews: dependsOn, objective: 'o', acceptance: 'a' }
      return { id: `t${index}`, title: 't', dependsOn, ...rest, ...review }
    })
    return checkPlan({ goal: 'g', members: members.slice(0, team), tasks: hasDesign ? [...tasks, ...design] : tasks })
  })
  .filter(({ faults }) => faults.length === 0)
  .map(({ plan }) => plan)

const refusable = (decision) => (run, moment) => {
  try {
    return decision(run, moment)
  } catch (error) {
    if (error instanceof Refusal) return []
    throw error
  }
}

/** What could happen next. The first few are what happens when all goes well. */
function moves(run) {
  const good = [startTasks(2)]
  const bad = run.tasks.length < 20 ? [refusable(askCaptain('Task w: more'))] : []
  for (const task of run.tasks.filter(({ attempt }) => attempt)) {
    const { id, turn, handIns } = task.attempt
    const handIn = (submission) => receiveHandIn(id, `h${handIns.length}`, { summary: 'Task y: s', ...submission })
    const propose = (changes) =>
      receiveProposal(id, { handIn: `h${handIns.length}`, changes: changesSchema.parse(changes), modified: [] })
    const fresh = { id: `by-${task.id}`, title: 't' }
    if (plannerOf(run, task)) {
      good.push(deliverMail(id, 'r'), propose({ tasks: [fresh] }))
      bad.push(propose({ tasks: [{ ...fresh, dependsOn: 'ghost' }] }), propose({ tasks: [fresh], remove: ['t1'] }))
      continue
    }
    good.push(handIn({ verdict: 'pass' }), acceptHandIn(id))
    bad.push(
      handIn({ verdict: 'reject', findings: [finding] }),
      handIn({ outcome: 'blocked' }),
      refuseHandIn(id, { kind: 'paths', faults: [] }),
      endTurn(id, turn, { kind: 'stopped', lastWords: '' }),
      endTurn(id, turn, { kind: 'error', code: 'AUTH', detail: '', at: Infinity }),
      endTurn(id, turn - 1, { kind: 'cancelled' }),
    )
  }
  for (const gate of openGates(run)) {
    const [first, ...others] = answersTo(gate).filter((answer) => answer !== 'discard' && answer !== 'reassign')
    const give = (answer) => refusable(answerGate({ gate: gate.id, answer, note: 'Task v: n' }))
    // What it would remove may have landed since.
    good.push(give(first), ...(gate.subject.kind === 'proposal' ? [give('deny')] : []))
    bad.push(...others.map(give))
  }
  return { good, bad }
}

function expectSound(run) {
  const running = run.tasks.filter(({ state }) => state === 'running')
  expect(new Set(running.map(({ attempt }) => attempt.member)).size, 'one task a member').toBe(running.length)
  const reasons = waitsOf(run, true)
  const waiting = run.tasks.filter(
    (task) => !isFinished(task) && (task.state !== 'running' || (isHalted(run) && !pendingHandIn(task))),
  )
  expect(new Set(reasons.keys()), 'a reason for each wait').toEqual(new Set(waiting.map(({ id }) => id)))
  expect(run.tasks.filter((task) => task.state === 'completed' && pendingHandIn(task))).toEqual([])
  for (const task of running) {
    expect(task.dependsOn.map((id) => taskById(run, id)).every(isFinished), 'dependencies first').toBe(true)
    expect(
      task.reviews.map((id) => taskById(run, id).attempt?.member),
      'no self-review',
    ).not.toContain(task.attempt.member)
    const writers = running.filter((other) => other !== task && other.kind !== 'review' && task.kind !== 'review')
    expect(
      writers.some((other) => scopesOverlap(task, other)),
      'no overlapping scopes',
    ).toBe(false)
    expect(
      briefing(run, task, { patch: 'Task z: d', mailRead: [], outputOf: () => '' }).match(/^Task /gm),
    ).toHaveLength(1)
  }
  const started = run.tasks.filter((task) => task.attempt && !isCaptains(task))
  const isEarly = ({ id }) => run.phase === 'staged' || (id.startsWith('by-design') && !isFinished(taskById(run, 'go')))
  expect(started.filter(isEarly), 'nothing starts unapproved').toEqual([])
  expect(['waiting', 'staged'].includes(runState(run)) && openGates(run).length === 0, 'no silent stall').toBe(false)
}

test('the rules keep their promises at every step, and every run ends once things go well', async () => {
  await fc.assert(
    fc.property(plans, fc.array(fc.nat(), { minLength: 40, maxLength: 120 }), (plan, choices) => {
      const staged = newRun(plan, {
        id: 'r',
        dsh: 'user',
        workspace: '/',
        base: { branch: 'main', commit: 'c' },
        now: 0,
      })
      let run = staged
      const log = []
      const play = (decision) => {
        const events = decision(run, { now: log.length, settings, say }).map((fact) => ({ ...fact, at: log.length }))
        if (events.length === 0) return false
        log.push(...events)
        run = fold(run, events)
        expectSound(run)
        return true
      }
      play((now) => [openGate(now, { kind: 'plan', modified: [] })])
      for (const choice of choices) {
        const all = Object.values(moves(run)).flat()
        const start = choice % all.length
        ;[...all.slice(start), ...all.slice(0, start)].some(play)
      }
      while (moves(run).good.some(play)) expect(log.length, JSON.stringify(log.slice(-4))).toBeLessThan(2000)

      expect(run.tasks.filter((task) => !isFinished(task))).toEqual([])
      expect(fold(staged, JSON.parse(JSON.stringify(log))), 'the events alone give the state').toEqual(run)
    }),
    { seed: 2, numRuns: 200 },
  )
})
