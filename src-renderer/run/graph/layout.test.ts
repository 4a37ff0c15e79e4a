import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import type { GraphNode } from '#shared/plan/graph.ts'
import { layOut } from './layout.ts'
import { CARD, DELIVERY_NODE, directionFor, shapeOf } from './shape.ts'

const plans = fc.array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 1, maxLength: 12 }).map((picks) =>
  picks.map((earlier, index): GraphNode => ({
    id: `t${index}`,
    dependsOn: index === 0 ? [] : earlier.map((pick) => `t${pick % index}`),
  })),
)

function chain(length: number): GraphNode[] {
  return Array.from({ length }, (_, index) => ({ id: `t${index}`, dependsOn: index === 0 ? [] : [`t${index - 1}`] }))
}

it('never lets cards overlap, and always ends with the delivery', async () => {
  await fc.assert(
    fc.property(plans, fc.constantFrom('right', 'down'), (tasks, direction) => {
      const { cards } = layOut({ shape: shapeOf(tasks), direction })
      const overlapping = cards.filter((a) =>
        cards.some((b) => a !== b && Math.abs(a.x - b.x) < CARD.width && Math.abs(a.y - b.y) < CARD.height),
      )
      expect(overlapping).toEqual([])
      expect(cards.at(-1)?.id).toBe(DELIVERY_NODE)
    }),
  )
})

it('gives each of a thousand tasks a place of its own, after its dependencies', () => {
  const tasks = Array.from({ length: 1000 }, (_, index) => ({
    id: `t${index}`,
    dependsOn: [index - 7, index - 40].filter((other) => other >= 0).map((other) => `t${other}`),
  }))
  const { cards, wires, width, height } = layOut({ shape: shapeOf(tasks), direction: 'down' })
  const top = new Map(cards.map(({ id, y }) => [id, y]))
  expect(new Set(cards.map(({ x, y }) => `${Math.floor(x / CARD.width)},${y}`)).size).toBe(1001)
  expect(wires.filter(({ from, to }) => Number(top.get(to)) - Number(top.get(from)) <= CARD.height)).toEqual([])
  expect(cards.filter(({ x, y }) => x + CARD.width > width || y + CARD.height > height)).toEqual([])
})

it('marks the longest chain as critical, whatever its tasks are called', () => {
  const tasks = [
    { id: '__proto__', dependsOn: [] },
    { id: 'aside', dependsOn: [] },
    { id: 'delivery', dependsOn: ['__proto__'] },
  ]
  const { wires } = layOut({ shape: shapeOf(tasks), direction: 'down' })
  expect(wires.map(({ from, to, critical }) => [from, to, critical])).toEqual([
    ['task:aside', DELIVERY_NODE, false],
    ['task:__proto__', 'task:delivery', true],
    ['task:delivery', DELIVERY_NODE, true],
  ])
})

it('draws no wire for a dependency that a longer chain implies', () => {
  const tasks = [...chain(2), { id: 'last', dependsOn: ['t0', 't1'] }]
  const { wires } = layOut({ shape: shapeOf(tasks), direction: 'right' })
  expect(wires.filter(({ to }) => to === 'task:last').map(({ from }) => from)).toEqual(['task:t1'])
})

it('draws a short plan across and a long one down', () => {
  expect(directionFor(shapeOf(chain(2)))).toBe('right')
  expect(directionFor(shapeOf(chain(6)))).toBe('down')
})
