import Database from 'better-sqlite3'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { MIGRATIONS } from './migrations.ts'
import { Records } from './records.ts'

function open() {
  const database = new Database(':memory:').exec(MIGRATIONS.join(''))
  return { records: new Records(database, () => 1), reopen: () => new Records(database, () => 2) }
}

test('an edit on an old revision is merged, or refused, and never undoes another', async () => {
  const edit = fc.record({ field: fc.constantFrom('role', 'instructions', 'model'), on: fc.nat() })
  await fc.assert(
    fc.property(fc.array(edit, { maxLength: 12 }), (edits) => {
      const { records, reopen } = open()
      const versions = [records.create('member', { name: 'ana' }, 'm')]
      for (const [index, { field, on }] of edits.entries()) {
        const [base, last] = [versions[on % versions.length], versions.at(-1)!]
        const isClash = base[field] !== last[field]
        let refusal = ''
        try {
          versions.push(records.update('member', 'm', { [field]: `v${index}` }, base.revision))
        } catch (error) {
          refusal = (error as Error).message
        }
        expect(refusal.includes('records.clash')).toBe(isClash)
        expect(reopen().get('member', 'm')).toEqual(
          isClash ? last : { ...last, [field]: `v${index}`, revision: last.revision + 1 },
        )
      }
    }),
    { seed: 8, numRuns: 100 },
  )
})

test('changes made together are kept and told together, or not at all', () => {
  const { records } = open()
  const heard = []
  records.on('change', ({ id }) => heard.push(id))
  const add = (...names) => records.together(() => names.map((name, i) => records.create('member', { name }, `m${i}`)))
  expect(() => add('ana', ' ')).toThrow('records.empty')
  expect([records.all('member'), heard]).toEqual([[], []])
  add('ana', 'bo')
  expect(heard).toEqual(['m0', 'm1'])
})

test('a record from before a field was added gets its default, and one that no longer passes is still read', () => {
  const database = new Database(':memory:').exec(MIGRATIONS.join(''))
  const put = database.prepare("INSERT INTO records VALUES ('member', ?, ?)")
  for (const row of [
    { id: 'old', name: 'Ana' },
    { id: 'odd', name: '' },
  ])
    put.run(row.id, JSON.stringify(row))
  expect(new Records(database, () => 1).all('member')).toMatchObject([{ name: 'Ana', isRetired: false }, { name: '' }])
})
