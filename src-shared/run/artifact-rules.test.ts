import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { inspect } from './artifact-rules.ts'

const RULE = {
  name: 'SPEC.md',
  sections: [
    { heading: ['Boundaries', '边界'], column: ['Expected rejection', '期望拒绝'] },
    { heading: ['Constraints', '约束'], covered: true },
  ],
}

const ENGLISH = `# Refunds

## 1. Criteria

1. A paid order can be refunded once.

## 2. **Boundaries** and prohibitions

| Family | Attempt | Expected rejection |
|:--|:--|:--|
| Ownership | Refund another's order | 403 \`not_yours\` |
| Repeats | Refund twice | TBD |

## 3. Constraints

- **C1:** No new dependency
  - not even for tests
- C2. Amounts are whole cents
`

const CHINESE = `# 退款规格

## 一、验收标准

1. 已支付的订单可以退款一次。

## 二、边界与禁止项（必填）

| 边界族 | 操作 | 期望拒绝 |
| --- | --- | --- |
| 归属 | 给别人的订单退款 | 403 |

## 三、约束

- C1：不新增依赖
- C2：金额以分为单位
`

const faultsOf = (text: string) => inspect(text, RULE).faults.map(({ key }) => key)
const withBoundaries = (body: string) => `## Constraints\nNone.\n${body}`
const constraintsIn = (body: string) =>
  inspect(`## Constraints\n${body}`, RULE).constraints.map(({ id, text }) => `${id} ${text}`)

test('a sound specification passes in either language, and gives its constraints', () => {
  expect(inspect(ENGLISH, RULE)).toEqual({
    faults: [],
    constraints: [
      { id: 'C1', text: 'No new dependency' },
      { id: 'C2', text: 'Amounts are whole cents' },
    ],
  })
  expect(inspect(CHINESE, RULE)).toEqual({
    faults: [],
    constraints: [
      { id: 'C1', text: '不新增依赖' },
      { id: 'C2', text: '金额以分为单位' },
    ],
  })
})

test('a BOM, line ends and blank lines change nothing', async () => {
  const saved = fc.tuple(
    fc.constantFrom(ENGLISH, CHINESE),
    fc.constantFrom('', '\uFEFF'),
    fc.constantFrom('\n', '\r\n', '\r', ' \n'),
    fc.nat(3),
  )
  const holds = fc.property(saved, ([text, mark, end, gap]) => {
    const variant = mark + text.replaceAll('\n\n', '\n'.repeat(gap + 1)).replaceAll('\n', end)
    expect(inspect(variant, RULE)).toEqual(inspect(text, RULE))
  })
  await fc.assert(holds, { seed: 1 })
})

test.each([
  ['missing', ''],
  ['empty', '## Boundaries\n\n## Notes\nExpected rejection: 403'],
  ['only in a code block', '```md\n## Boundaries\nExpected rejection: 403\n```'],
  ['only in a comment', '<!--\n## Boundaries\nExpected rejection: 403\n-->'],
])('a section that is %s is refused', (_, body) => {
  expect(faultsOf(withBoundaries(body))).toEqual(['artifact.noSection'])
})

test.each([
  'Be careful with money.',
  '| Attempt | Expected rejection |\n|---|---|',
  '| Attempt | Expected rejection |\n|---|---|\n| Twice | - |\n| Late | N/A |',
  '| 操作 | 期望拒绝 |\n|---|---|\n| 重复退款 | 待定 |',
  '| Attempt | Result |\n|---|---|\n| Twice | 409 |',
])('boundaries with no expected rejection are refused: %j', (body) => {
  expect(faultsOf(withBoundaries(`## Boundaries\n${body}`))).toEqual(['artifact.noColumn'])
})

test.each([
  '## BOUNDARIES\n- Refund twice. **Expected rejection:** 409',
  '## 边界\n- 重复退款，期望拒绝：409',
  '## Boundaries\n### Ownership\nAttempt | Expected rejection\n--- | ---\na \\| b | 403',
  '## Boundaries\n| Attempt | Expected rejection |\n|---|---|\n| Twice | 409 |\n```sh\n# a comment\n```',
])('other ways to state one pass: %j', (body) => {
  expect(faultsOf(withBoundaries(body))).toEqual([])
})

test.each([
  ['None.', []],
  ['- 无', []],
  ['None. The person stated no constraints.', []],
  ['无（用户未提出约束）', []],
  ['- None of the tables may change', ['C1 None of the tables may change']],
  ['- 无需登录', ['C1 无需登录']],
  ['1. Node 20\n2. No network', ['C1 Node 20', 'C2 No network']],
  ['| Id | Constraint |\n|---|---|\n| C7 | Offline |', ['C7 Offline']],
  ['- UTF-8 only\n- ES2020 syntax', ['C1 UTF-8 only', 'C2 ES2020 syntax']],
  ['- Offline\n- C1: Fast', ['C2 Offline', 'C1 Fast']],
])('the constraints of %j', (body, expected) => {
  expect(constraintsIn(body)).toEqual(expected)
})

test('a document with no rule is free', () => {
  expect(inspect('Anything', undefined)).toEqual({ faults: [], constraints: [] })
})
