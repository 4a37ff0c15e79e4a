import { expect, test } from 'vitest'
import { entrySchema } from '../workbench/library.ts'
import { searchEntries } from './search.ts'
import { planOfWorkflow } from './workflow.ts'

const ENTRIES = [
  ['Money', '登录之后才能支付，金额以分为单位'],
  ['支付', 'Use the ledger (a.*b)'],
  ['Ledger', 'ＡＰＩ keys stay out of logs'],
].map(([title, text]) => entrySchema.parse({ type: 'memory', title, text }))

test.each([
  ['支付', ['支付', 'Money']],
  ['分', ['Money']],
  ['支付金额', ['Money']],
  ['LEDGER', ['Ledger', '支付']],
  ['api  log', ['Ledger']],
  ['.*', ['支付']],
  ['ledger 金额', []],
])('a search for %s', (query, titles) => {
  expect(searchEntries(ENTRIES, query).map(({ title }) => title)).toEqual(titles)
})

test.each([
  ['Markdown', '# Release\nIntro\n- [x] Agree\n- [ ] Write notes @Docs\n  - for a@b\n\n## Then\n- Tag', '\n'],
  ['numbers, from Windows', '1. [X] Agree\n2) Write notes @docs \n   - for a@b\n3、Tag\n', '\r\n'],
])('a checklist in %s becomes a chain of its open steps', (_, text, newline) => {
  expect(planOfWorkflow({ title: '发布', text: text.replaceAll('\n', newline) })).toMatchObject({
    goal: '发布',
    members: [{ role: 'docs' }, { role: 'engineer' }],
    tasks: [
      { id: 'step-1', title: 'Write notes', description: '- for a@b', role: 'docs', dependsOn: [] },
      { id: 'step-2', title: 'Tag', role: 'engineer', dependsOn: ['step-1'] },
    ],
  })
})
