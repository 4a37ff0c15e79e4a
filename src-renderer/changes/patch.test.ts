import { expect, it } from 'vitest'
import { anchorOf, blocksOf } from './patch.ts'

const HEADER = 'diff --git a/a b/a\nindex 1111111..2222222 100644\n--- a/a\n+++ b/a\n'

it('numbers both sides, and counts the lines left out', () => {
  const blocks = blocksOf(
    `${HEADER}@@ -3,2 +3,2 @@\n kept\r\n--- gone\n+++ come\n@@ -10 +10 @@\n-a\n+b\n\\ No newline at end of file\n`,
  )
  expect(blocks.map(({ skipped }) => skipped)).toEqual([2, 5])
  expect(blocks.flatMap(({ lines }) => lines).map((line) => [line.text, anchorOf(line), line.unterminated])).toEqual([
    ['kept', { side: 'new', line: 3 }, undefined],
    ['-- gone', { side: 'old', line: 4 }, undefined],
    ['++ come', { side: 'new', line: 4 }, undefined],
    ['a', { side: 'old', line: 10 }, undefined],
    ['b', { side: 'new', line: 10 }, true],
  ])
})

it('cuts a long hunk into blocks and loses no line', () => {
  const blocks = blocksOf(`${HEADER}@@ -0,0 +1,250 @@\n${'+x\n'.repeat(250)}`)
  expect(blocks.map(({ lines, leadIn, skipped }) => [lines[0]?.new, lines.length, leadIn.length, skipped])).toEqual([
    [1, 100, 0, 0],
    [101, 100, 100, 0],
    [201, 50, 200, 0],
  ])
})

it('finds no lines in a pure rename', () => {
  expect(blocksOf('diff --git a/a b/b\nsimilarity index 100%\nrename from a\nrename to b\n')).toEqual([])
})
