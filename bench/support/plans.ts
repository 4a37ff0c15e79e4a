// Plans of known shapes. A seed always gives the same one.

export interface BenchPlan {
  goal: string
  members: { name: string }[]
  tasks: { id: string; title: string; dependsOn: string[]; verify?: string }[]
}

/** Park and Miller's generator. Each call gives a whole number below `limit`. */
export function seeded(seed: number): (limit: number) => number {
  let state = seed
  return (limit) => (state = (state * 16_807) % 2_147_483_647) % limit
}

/**
 * Layers of the given widths. A task comes after one of the layer before, or after every earlier task if it is alone in its own.
 * Half of them also come after a task of the three layers before.
 */
export function layered(widths: readonly number[], members: number, seed = 1): BenchPlan {
  const random = seeded(seed)
  const pick = (ids: string[]): string[] => (ids.length === 0 ? [] : ids.slice(random(ids.length)).slice(0, 1))
  const tasks: BenchPlan['tasks'] = []
  const layers: string[][] = []
  for (const width of widths) {
    const [last, recent] = [layers.at(-1) ?? [], layers.slice(-3).flat()]
    const layer = Array.from({ length: width }, (_, index) => {
      const number = tasks.length + index + 1
      const after = width === 1 ? looseEnds(tasks) : [...pick(last), ...(random(2) === 0 ? pick(recent) : [])]
      return { id: `t${number}`, title: `Task ${number}`, dependsOn: [...new Set(after)] }
    })
    tasks.push(...layer)
    layers.push(layer.map(({ id }) => id))
  }
  const team = Array.from({ length: members }, (_, index) => ({ name: `m${index + 1}` }))
  return { goal: `${tasks.length} tasks in ${widths.length} layers`, members: team, tasks }
}

export function grid(width: number, depth: number, members = 4): BenchPlan {
  return layered(
    Array.from({ length: depth }, () => width),
    members,
  )
}

function looseEnds(tasks: BenchPlan['tasks']): string[] {
  const awaited = new Set(tasks.flatMap(({ dependsOn }) => dependsOn))
  return tasks.map(({ id }) => id).filter((id) => !awaited.has(id))
}

/** No schedule of `layered(widths, members)` takes fewer rounds. A layer of one overlaps with nothing. */
export function leastRounds(widths: readonly number[], members: number): number {
  if (widths.length === 0) return 0
  const cut = widths.indexOf(1)
  if (cut >= 0) return leastRounds(widths.slice(0, cut), members) + 1 + leastRounds(widths.slice(cut + 1), members)
  return Math.max(widths.length, Math.ceil(widths.reduce((sum, width) => sum + width) / members))
}
