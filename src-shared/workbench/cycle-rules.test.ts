import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { faultIn, moved, openCycleOn, subjectOf, whyNot } from './cycle-rules.ts'
import { type Cycle, cycleKinds, PHASES, titleFrom } from './cycles.ts'

const fresh = (more = {}): Cycle => cycleKinds.cycle.schema.parse({ title: 't', objective: 'o', run: 'r', ...more })
const phase = fc.constantFrom(...PHASES)
const seeded = { seed: 8, numRuns: 500 }

test('whatever is tried, no step is skipped, each failed check counts once, and closing takes a retrospective', async () => {
  let closed = 0
  const attempts = fc.array(fc.oneof({ arbitrary: phase, weight: 4 }, fc.constant('write' as const)), {
    maxLength: 80,
    size: 'max',
  })
  const property = fc.property(attempts, (tries) => {
    let cycle = fresh()
    const path = [cycle.phase]
    for (const one of tries) {
      const next = { ...cycle, ...(one === 'write' ? { retrospective: 'Fine' } : moved(cycle, one, 1)) }
      if (faultIn(next, cycle)) continue
      if (next.phase !== cycle.phase) path.push(next.phase)
      expect(next.retrospective === cycle.retrospective || cycle.phase === 'act').toBe(true)
      cycle = next
    }
    expect(path.join(' ')).toMatch(/^plan( do( check do)*( check( act( done)?)?)?)?$/)
    expect(cycle.failedChecks).toBe(Math.max(0, path.filter((one) => one === 'do').length - 1))
    expect(cycle.closedAt !== undefined).toBe(cycle.phase === 'done')
    expect(cycle.phase !== 'done' || cycle.retrospective !== '').toBe(true)
    closed += Number(cycle.phase === 'done')
  })
  await fc.assert(property, seeded)
  expect(closed).toBeGreaterThan(50)
})

test('a column gives the reason that the engine would give', async () => {
  const property = fc.property(phase, phase, fc.constantFrom('', 'Fine'), (from, to, retrospective) => {
    fc.pre(from !== to)
    const cycle = fresh({ phase: from, retrospective })
    expect(faultIn({ ...cycle, ...moved(cycle, to, 1) }, cycle)).toEqual(whyNot(cycle, to))
  })
  await fc.assert(property, seeded)
})

test('a failed check is counted only on the way from Check to Do, and cannot be left uncounted', () => {
  for (const from of PHASES) {
    const cycle = fresh({ phase: from })
    expect(faultIn({ ...cycle, phase: 'do', failedChecks: 1 }, cycle) === undefined).toBe(from === 'check')
  }
  expect(faultIn(fresh({ phase: 'do' }), fresh({ phase: 'check' }))).toBeDefined()
})

test('the plan can change until the check has passed', () => {
  const milestones = [{ title: 'm', isReached: false }]
  for (const change of [{ objective: 'x' }, { milestones: [] }, { estimatedMinutes: 1 }, { estimatedTokens: 1 }]) {
    const faults = PHASES.map((at) => fresh({ phase: at, milestones })).map((one) =>
      faultIn({ ...one, ...change }, one),
    )
    expect(faults.map((fault) => fault?.key.split('.').at(-1))).toEqual([
      undefined,
      undefined,
      undefined,
      'judged',
      'closed',
    ])
  }
})

test('a cycle begins in Plan, on a run or a card, and a person does not move that of a member', () => {
  expect(faultIn(fresh())).toBeUndefined()
  expect(faultIn(fresh({ phase: 'act' }))?.key).toBe('cycles.refused.skips')
  expect(faultIn(fresh({ run: undefined }))?.key).toBe('cycles.refused.noSubject')
  expect(whyNot(fresh({ member: 'm', phase: 'act', retrospective: 'Fine' }), 'done')?.key).toBe('cycles.refused.agents')
})

test("every run of a card finds the card's open cycle", () => {
  const cycles = [fresh({ phase: 'done', card: 'c' }), fresh({ run: undefined, card: 'c' })]
  expect(openCycleOn(cycles, subjectOf({ id: 'later', origin: { kind: 'card', id: 'c' } }))).toBe(cycles[1])
  expect(openCycleOn(cycles, subjectOf({ id: 'r' }))).toBeUndefined()
  expect(openCycleOn(cycles, {})).toBeUndefined()
})

test('any goal gives a title that can be stored', async () => {
  const goal = fc.string({ unit: 'binary', maxLength: 300, size: 'max' }).filter((words) => words.trim() !== '')
  await fc.assert(
    fc.property(goal, (words) => fresh({ title: titleFrom(words) }).title.isWellFormed()),
    seeded,
  )
})
