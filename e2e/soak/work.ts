// What the team does during a soak: in each run three tasks race for one file, and a fourth builds on them.
import path from 'node:path'
import { bash, type Script, submit } from '../support/script.ts'
import type { World } from '../support/world.ts'

/** Every task adds its id here, so parallel tasks conflict. */
export const LEDGER = 'ledger.txt'

/** In the command line of every process that works for this world, so that one left behind can be found. */
export const markOf = (world: World) => path.basename(world.root)

export const tasksOf = (round: number) => ['a', 'b', 'c', 'd'].map((letter) => `${letter}${round}`)

export function planFor(world: World, round: number) {
  const ids = tasksOf(round)
  const tasks = ids.map((id, index) => ({
    id,
    title: id,
    verify: `: ${markOf(world)}; grep -qx good ${id}.txt && grep -qx ${id} ${LEDGER}`,
    dependsOn: index === ids.length - 1 ? ids.slice(0, -1) : [],
  }))
  return JSON.stringify({ goal: `Round ${round}`, members: [{ name: 'ana' }, { name: 'bo' }, { name: 'cy' }], tasks })
}

export function commitsOf(world: World, task: string, within: string) {
  return world.git('log', within, '--format=%H', `--grep=^Task: ${task}$`).split('\n').filter(Boolean)
}

/** Each reply is safe to repeat, like that of a member who looks before it acts. Task `a` fails its check once. */
export function members(world: World, askedAgain: string[]): Script {
  return ({ task, asked }) => {
    if (commitsOf(world, task, '--branches').length > 0) askedAgain.push(task)
    const commands = [
      `: ${markOf(world)}`,
      `echo ${task.startsWith('a') && asked === 0 ? 'bad' : 'good'} > ${task}.txt`,
      `lines=$({ grep -v '^[<=>]' ${LEDGER}; echo ${task}; } | awk '!seen[$0]++')`,
      `echo "$lines" > ${LEDGER}`,
    ]
    return [bash(commands.join('; ')), submit()]
  }
}
