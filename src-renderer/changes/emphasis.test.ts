import { expect, it } from 'vitest'
import { stressesOf, withStresses } from './emphasis.ts'
import type { DiffLine } from './patch.ts'

function marked(...patch: string[]): string[] {
  const lines = patch.map((line): DiffLine => ({ kind: line[0] === '-' ? 'removed' : 'added', text: line.slice(1) }))
  const stresses = stressesOf(lines)
  return lines.map((line) =>
    withStresses([{ content: line.text.slice(0, 3) }, { content: line.text.slice(3) }], stresses.get(line) ?? [])
      .map(({ content, isStressed }) => (isStressed ? `[${content}]` : content))
      .join(''),
  )
}

it('stresses the words that changed, across the ends of tokens', () => {
  expect(marked('-let total = sum(a)', '+const total = sum(b)')).toEqual([
    '[let] total = sum([a])',
    '[con][st] total = sum([b])',
  ])
})

it('stresses nothing in a rewritten line, or where lines cannot be paired', () => {
  expect(marked('-return early', '+throw failure')).toEqual(['return early', 'throw failure'])
  expect(marked('-let a = 1', '+let a = 2', '+let b = 3')).toEqual(['let a = 1', 'let a = 2', 'let b = 3'])
})
