import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { expect, test } from 'vitest'
import { keepAttachments, removeCopies } from './attachments.ts'

test('only the copies of the run that ended are removed, whatever an imported run names', async () => {
  using scratch = fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'attachments-'))
  const folder = path.join(scratch.path, 'artifacts')
  const [own, others] = await keepAttachments(folder, [
    { name: '../a.txt', base64: '' },
    { name: '../a.txt', base64: '' },
  ])
  const elsewhere = [path.join(scratch.path, 'notes.md'), path.join(folder, 'attached', 'x'), `${own}/../../../x`]
  removeCopies(folder, { id: '..', charter: { attachments: [own, ...elsewhere] } })
  expect([own, others].map(fs.existsSync)).toEqual([false, true])
})
