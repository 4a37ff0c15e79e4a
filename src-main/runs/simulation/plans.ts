// Small random plans. A task has a file of its own, and those with no scope also contend for a shared one.
import assert from 'node:assert/strict'
import { checkPlan } from '#shared/plan/check.ts'
import type { Plan } from '#shared/plan/plan.ts'
import type { Dice } from './dice.ts'

export const SHARED_FILE = 'shared.txt'
export const PREPARE = 'install'

export const fileOf = (task: string): string => `${task}.txt`
/** Fails while the file has a bug in it. */
export const checkOf = (file: string): string => `check ${file}`

export function randomPlan(dice: Dice): Plan {
  const ids = ['a', 'b', 'c'].slice(0, dice.pick([1, 2, 2, 3, 3]))
  const tasks: object[] = ids.map((id, index) => ({
    ...randomTask(dice, id),
    dependsOn: ids.slice(0, index).filter(() => dice.oneIn(4)),
  }))
  const judge = { title: 'Judge', objective: 'Find faults', acceptance: 'None is left' }
  if (dice.oneIn(3)) tasks.push({ ...judge, id: 'review', kind: 'review', reviews: dice.pick(ids) })
  if (dice.oneIn(6))
    tasks.push({ ...judge, id: 'verify', kind: 'verification', dependsOn: ids, verify: checkOf(SHARED_FILE) })
  const members = [
    { name: 'ana', keepContext: dice.oneIn(2) },
    { name: 'bo', fallback: dice.oneIn(2) ? 'spare' : undefined },
    { name: 'rex', role: 'reviewer' },
  ]
  const { plan, faults } = checkPlan({ goal: 'Sim', prepare: dice.oneIn(4) ? PREPARE : [], members, tasks })
  assert.deepEqual(faults, [])
  return plan
}

export function randomTask(dice: Dice, id: string): object {
  const isScoped = dice.oneIn(3)
  const files = isScoped ? [fileOf(id)] : [fileOf(id), SHARED_FILE]
  const verify = files.filter(() => !dice.oneIn(3)).map(checkOf)
  return { id, title: id, inScope: isScoped ? files : [], verify, needsAcceptance: dice.oneIn(6) }
}
