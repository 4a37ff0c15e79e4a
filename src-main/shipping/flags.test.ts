import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { initializeRepository } from '../git/initialize.ts'
import { openRepository } from '../git/repository.ts'
import { writeTree } from '../git/worktree.ts'
import { flagsBetween } from './flags.ts'

const manifest = (test: string, version: number) => JSON.stringify({ version, scripts: { test } })
const CHANGES = {
  '.github/workflows/ci.yml': ['a', 'b', 'ci'],
  'a/package.json': [manifest('vitest', 1), manifest('true', 1), 'test-script'],
  'b/package.json': [manifest('vitest', 1), manifest('vitest', 2), undefined],
  'more.test.ts': ["it('a')\n", "it('a')\nit('b')\n", undefined],
  'skipped.test.ts': ["it('a')\n", "it.skip('a')\n", 'test-skipped'],
  'src/lib.rs': ['#[test]\n', '#[test]\n#[ignore]\n', 'test-skipped'],
  'tests/test_x.py': ['def test_a():\ndef test_b():\n', 'def test_a():\n', 'test-deleted'],
}

test('weakened tests, test scripts and CI are flagged, and ordinary changes are not', async () => {
  const folder = scratchFolder()
  const put = (version: number) => {
    for (const [file, texts] of Object.entries(CHANGES)) {
      fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true })
      fs.writeFileSync(path.join(folder, file), texts[version])
    }
  }
  put(0)
  await initializeRepository(folder)
  put(1)
  const repository = await openRepository(folder)
  const flags = await flagsBetween(repository, 'HEAD', await writeTree(repository, Object.keys(CHANGES)))
  expect(flags).toEqual(Object.entries(CHANGES).flatMap(([file, [, , kind]]) => (kind ? { kind, path: file } : [])))
})
