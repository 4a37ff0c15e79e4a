import { expect, test } from 'vitest'
import { entrySchema } from '#shared/workbench/library.ts'
import { searchEntries } from './search.ts'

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
