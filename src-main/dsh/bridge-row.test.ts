import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { bridgeUrlIn, PatchFault, withBridgeRow, withoutBridgeRow } from './bridge-row.ts'

const URL = 'file:///home/a%20b/.dsh/control-room/bridge-1.mjs'
const OUR_ROW = { insert: [{ id: 'dsh-control-room', name: URL }] }

const rowsOf = (text: string): unknown[] => parse(text.replace(/^\uFEFF/, ''), { logLevel: 'silent' }) as unknown[]

const comment = fc.constantFrom('', '# a note - with a dash\n', '\n', '    # indented []\n')
const row = fc.constantFrom(
  '- id: web\n  config:\n    port: !!js ctx.port ?? 3080\n',
  '- { id: tools,   disabled: yes }  # aligned\n',
  '- insert:\n  - id: mine\n    name: "./我的.mjs"\n',
  '-\n  id: persona\n  config:\n    text: |\n      - not a row\n      # not a comment\n',
  '- id: trailing\n  config:\n',
)
const blockList = fc
  .tuple(fc.array(fc.tuple(row, comment), { minLength: 1, maxLength: 4 }), fc.constantFrom('', '  '))
  .map(([rows, margin]) =>
    rows
      .flat()
      .join('')
      .replaceAll(/^(?=.)/gm, margin),
  )
const flowList = fc.constantFrom(
  '[]\n',
  '[] # none yet\n',
  '[ ]\n',
  '  []\n',
  '[{ id: a }]\n',
  '[\n  {"id": "a"},\n]\n',
)
const patchFile = fc
  .record({
    mark: fc.constantFrom('', '\uFEFF'),
    head: fc.constantFrom('', '# Mine\n\n', '---\n'),
    list: fc.oneof({ arbitrary: blockList, weight: 3 }, flowList),
    tail: fc.constantFrom('', '# The end', '...\n', '\n\n'),
    newline: fc.constantFrom('\n', '\r\n'),
  })
  .map(({ mark, head, list, tail, newline }) => (mark + head + list + tail).replaceAll('\n', newline))

const forAnyPatchFile = (check: (text: string) => void): Promise<void> =>
  fc.assert(fc.property(patchFile, check), { seed: 1, numRuns: 1000 })

describe('in any patch file', () => {
  test("our row joins the user's, which keep their meaning", async () => {
    await forAnyPatchFile((text) => {
      const rows = rowsOf(withBridgeRow(text, URL))
      expect(rows).toContainEqual(OUR_ROW)
      expect(rows.filter((found) => JSON.stringify(found) !== JSON.stringify(OUR_ROW))).toEqual(rowsOf(text))
    })
  })

  test('removing it gives back the same bytes', async () => {
    await forAnyPatchFile((text) => {
      expect(withoutBridgeRow(withBridgeRow(text, URL))).toBe(text)
    })
  })

  test("a newer bridge takes an older one's place", async () => {
    await forAnyPatchFile((text) => {
      expect(withBridgeRow(withBridgeRow(text, 'file:///old.mjs'), URL)).toBe(withBridgeRow(text, URL))
    })
  })
})

test.each(['- id: a', '- id: a # note', '[]'])('%j, with no final newline, comes back as it was', (text) => {
  expect(rowsOf(withBridgeRow(text, URL)).at(-1)).toEqual(OUR_ROW)
  expect(withoutBridgeRow(withBridgeRow(text, URL))).toBe(text)
})

test('a file with CRLF gets no bare LF', () => {
  expect(withBridgeRow('- id: a\r\n', URL)).not.toMatch(/[^\r]\n/)
})

test('rows that the user added after ours stay', () => {
  expect(withoutBridgeRow(`${withBridgeRow('[]\n', URL)}# Later\n- id: b\n`)).toBe('# Later\n- id: b\n')
})

test('our entry is found after the user moved it among their own', () => {
  const theirs = '- insert:\n    - id: mine\n      name: a.mjs\n'
  const text = `${theirs}    - id: dsh-control-room\n      name: ${URL}\n    # Keep this\n`
  expect(bridgeUrlIn(text)).toBe(URL)
  expect(withoutBridgeRow(text)).toBe(`${theirs}    # Keep this\n`)
})

test('a row that is commented out is not an installed bridge', () => {
  expect(bridgeUrlIn(`# ${withBridgeRow('[]\n', URL)}[]\n`)).toBeUndefined()
})

test.each(['- id: [a\n', 'id: a\n', '', '# Only a comment\n', '[]\n---\n[]\n'])(
  '%j, which DSH cannot load, is refused',
  (text) => {
    expect(() => withBridgeRow(text, URL)).toThrow(PatchFault)
  },
)
