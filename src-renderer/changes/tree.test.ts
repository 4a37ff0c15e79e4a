import { expect, it } from 'vitest'
import type { FileChange } from '#shared/changes.ts'
import { treeOf, withoutClosed } from './tree.ts'

const file = (path: string): FileChange => ({ path, status: 'added', added: 1, removed: 0, binary: false })
const rows = treeOf(['a.txt', 'src', 'src/pay/card/a.ts', 'src/pay/b.ts'].map(file))

it('puts folders first, and joins one that holds only another', () => {
  expect(rows.map(({ name, depth, count }) => [name, depth, count])).toEqual([
    ['src/pay', 0, 2],
    ['card', 1, 1],
    ['a.ts', 2, 1],
    ['b.ts', 1, 1],
    ['a.txt', 0, 1],
    ['src', 0, 1],
  ])
})

it('hides what is inside a closed folder, and nothing else', () => {
  expect(withoutClosed(rows, new Set(['src/pay/'])).map(({ path }) => path)).toEqual(['src/pay/', 'a.txt', 'src'])
})
