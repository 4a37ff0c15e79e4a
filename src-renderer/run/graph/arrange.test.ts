import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { layOut } from './layout.ts'
import { CARD, directionFor, shapeOf } from './shape.ts'

it('keeps placed cards as they lie to each other, and lets no other card cover one', async () => {
  const picks = fc.array(fc.record({ after: fc.nat(), isPlaced: fc.boolean() }), { minLength: 1, maxLength: 10 })
  await fc.assert(
    fc.property(picks, (all) => {
      const shape = shapeOf(
        all.map(({ after, isPlaced }, index) => ({
          id: String(index),
          dependsOn: index === 0 ? [] : [String(after % index)],
          position: isPlaced ? { x: (after % 900) - 400, y: index * 80 - 200 } : undefined,
        })),
      )
      const { cards } = layOut({ shape, direction: directionFor(shape) })
      const shifts = shape.flatMap(({ id, position }) =>
        cards.flatMap((card) => (position && card.id === id ? `${card.x - position.x},${card.y - position.y}` : [])),
      )
      expect(new Set(shifts).size).toBe(Math.min(1, all.filter(({ isPlaced }) => isPlaced).length))
      const covered = cards.filter((a) =>
        cards.some((b) => a !== b && Math.abs(a.x - b.x) < CARD.width && Math.abs(a.y - b.y) < CARD.height),
      )
      expect(covered).toEqual([])
    }),
  )
})

it('lets wires flow the way that a person laid the cards', () => {
  const lying = (x: number, y: number): string =>
    directionFor(
      shapeOf([
        { id: 'a', dependsOn: [], position: { x: 0, y: 0 } },
        { id: 'b', dependsOn: ['a'], position: { x, y } },
      ]),
    )
  expect([lying(300, 20), lying(40, 120)]).toEqual(['right', 'down'])
})
