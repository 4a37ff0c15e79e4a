// npm run soak -- [kills] [seed]: kills a real engine and a real DSH again and again, while runs go on.
import assert from 'node:assert/strict'
import { randomInt } from 'node:crypto'
import { attemptsOf } from '#shared/run/lookup.ts'
import type { Run } from '#shared/run/run.ts'
import { Dice } from '../../src-main/runs/simulation/dice.ts'
import { World } from '../support/world.ts'
import { assertAllLandedOnce, assertNoProcessLeft, assertNothingDamaged } from './audit.ts'
import { Killer } from './killer.ts'
import { seeThrough } from './person.ts'
import { LEDGER, members } from './work.ts'

const [kills = 100, seed = randomInt(1e6)] = process.argv.slice(2).map(Number)
if (![kills, seed].every((number) => Number.isInteger(number) && number >= 0)) {
  console.error('Usage: npm run soak -- [kills] [seed], both whole numbers')
  process.exit(2)
}

await using world = await World.connected({ files: { [LEDGER]: 'Landed:\n' } })
// The engine and DSH lead process groups of their own, which Ctrl-C does not reach.
process.once('SIGINT', () => void world.close().finally(() => process.exit(130)))
console.log(`${kills} kills, seed ${seed}, in ${world.root}`)

const askedAgain: string[] = []
world.model.script = members(world, askedAgain)
const killer = new Killer(world, new Dice(seed))
const runs: Run[] = []
const ended = new AbortController()
let struck = 0

async function keepKilling() {
  for (; struck < kills && !ended.signal.aborted; struck++) await killer.strike()
}

async function keepWorking() {
  do {
    runs.push(await seeThrough(world, killer, runs.length + 1))
    console.log(`Run ${runs.length} delivered, ${struck} kills so far`)
  } while (struck < kills)
}

await killer.startEngine()
const killing = keepKilling()
try {
  await Promise.all([killing, keepWorking()])
} finally {
  // A strike that is under way would otherwise start a process after the world has closed.
  ended.abort()
  await killing.catch(() => {})
}
await Promise.all([killer.killEngine(), world.killDsh()])

assert.deepEqual(askedAgain, [], 'No finished task is asked of the model again')
assertAllLandedOnce(world, runs)
await assertNoProcessLeft(world)
assertNothingDamaged(world)

const handIns = runs.flatMap((run) => run.tasks.flatMap(attemptsOf)).flatMap((attempt) => attempt.handIns)
const refused = (kind: string) => handIns.filter(({ objection }) => objection?.kind === kind).length
console.log('Kills:', killer.kills)
console.log(
  `Passed in ${Math.round(process.uptime())} s: ${runs.length} runs delivered, ` +
    `through ${refused('conflict')} conflicts and ${refused('check')} failed checks`,
)
