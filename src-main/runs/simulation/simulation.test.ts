// The real rules, book, driver, steps and member calls, in a world where the dice decide everything else.
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { simulate } from './simulate.ts'

vi.mock('../../git/branches.ts', () => import('./stand-ins.ts'))
vi.mock('../../git/commits.ts', () => import('./stand-ins.ts'))
vi.mock('../../git/conversions.ts', () => import('./stand-ins.ts'))
vi.mock('../../git/repository.ts', () => import('./stand-ins.ts'))
vi.mock('../../git/update-ref.ts', () => import('./stand-ins.ts'))
vi.mock('../../git/worktree.ts', () => import('./stand-ins.ts'))
vi.mock('../../lanes/lane.ts', () => import('./stand-ins.ts'))
vi.mock('../../lanes/environment.ts', () => import('./stand-ins.ts'))
vi.mock('../../shipping/flags.ts', () => import('./stand-ins.ts'))
vi.mock('../../shipping/recommit.ts', () => import('./stand-ins.ts'))
vi.mock('node:timers/promises', () => import('./fake-sleep.ts'))

const USUAL_SEEDS = 1000
const TRACE_SHOWN = 150
const { SIMULATION_SEED, SIMULATION_SEEDS = USUAL_SEEDS } = process.env
const SEEDS = SIMULATION_SEED
  ? [Number(SIMULATION_SEED)]
  : Array.from({ length: Number(SIMULATION_SEEDS) }, (_, index) => index + 1)

const each = (prefix: string, names: string) => names.split(', ').map((name) => `${prefix}${name}`)

/** A simulation that no longer gets to these would pass, and prove nothing. */
const SITUATIONS = [
  ...each('', 'engine killed, DSH killed, engine stayed away, line dropped, clock set back, write refused, git failed'),
  ...each('', 'engine killed between a move and its record, disk full between a move and its record'),
  ...each('', 'call duplicated, late result, held call asked again, turn joined, command timed out'),
  ...each('', 'work saved to a ref, run.caught-up, run.waived, run delivered, run discarded, task.added'),
  ...each('', 'session opened ahead, lane prepared ahead'),
  ...each('person ', 'edits a lane, commits on their branch'),
  ...each('member ', 'hides a bug, finds fault, posts'),
  ...each('acknowledged: ', 'pause, stop the run, stop, restart, skip, take, revise, message, answer hand-in'),
  ...each('hand-in refused: ', 'check, conflict, paths, mail, person'),
  ...each('cue: ', 'reminder, interrupted, backoff, fallback, handover'),
  ...each('gate: ', 'acceptance, budget, error, final-check, prepare, question, refusals, review, scope, silence'),
  ...each('gate: ', 'stall, tool'),
]

beforeAll(
  () => void vi.useFakeTimers({ toFake: ['Date', 'setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'] }),
)
afterAll(() => void vi.useRealTimers())

test('every promise holds at every step of every seed', { timeout: 30_000 + SEEDS.length * 300 }, async () => {
  const reached = new Set<string>()
  for (const seed of SEEDS) {
    const { trace, failure, ...outcome } = await simulate(seed)
    if (failure || SIMULATION_SEED) console.log(trace.slice(SIMULATION_SEED ? 0 : -TRACE_SHOWN).join('\n'))
    if (failure) {
      const again = `SIMULATION_SEED=${seed} npm run unit -- simulation`
      throw new Error(`Seed ${seed}: ${failure.message}\nFor its whole trace: ${again}`, { cause: failure })
    }
    for (const situation of outcome.reached) reached.add(situation)
  }
  const expected = SEEDS.length >= USUAL_SEEDS ? SITUATIONS : []
  expect(
    expected.filter((situation) => !reached.has(situation)),
    'situations that no seed reached',
  ).toEqual([])
})

test.skipIf(SIMULATION_SEED)('a seed plays the same, whatever was played before it', async () => {
  const traces = new Map()
  for (let seed = 1; seed <= 20; seed++) traces.set(seed, (await simulate(seed)).trace)
  for (let seed = 20; seed >= 1; seed--) expect((await simulate(seed)).trace).toEqual(traces.get(seed))
})
