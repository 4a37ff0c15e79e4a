import fs from 'node:fs'
import path from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { newRepository } from '../../e2e/support/repository.ts'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { GitShells } from './git-shells.ts'
import { git, runGit } from './run-git.ts'
import { writeTree } from './worktree.ts'

const SHELL_TEXT = [
  '$(touch x)',
  '`touch x`',
  "'",
  '"',
  '\\',
  ' ',
  '\t',
  '\r',
  '\n',
  '*',
  ';',
  '$HOME',
  '%s',
  '-n',
  '丁',
]

test('any argument reaches git as it is, and requests made together each get their own answer', async () => {
  const repository = newRepository()
  const argument = fc.string({ unit: fc.oneof(fc.constantFrom(...SHELL_TEXT), fc.string({ unit: 'grapheme' })) })
  const echo = (value) => git(repository, ['-c', `test.echo=<${value}>`, 'config', '--get', 'test.echo'])
  await fc.assert(
    fc.asyncProperty(fc.array(argument, { maxLength: 4 }), async (values) => {
      expect(await Promise.all(values.map(echo))).toEqual(values.map((value) => `<${value}>`))
    }),
    { seed: 1, numRuns: 60 },
  )
})

test("git's exit code, its complaint and a long answer all arrive, and none spills into the next", async () => {
  const repository = newRepository()
  const long = '汉字 and words\n'.repeat(100_000)
  const blob = await git(repository, ['hash-object', '-w', '--stdin'], { input: long })
  await expect(git(repository, ['cat-file', 'blob', 'nothing'])).rejects.toThrow('Not a valid object name nothing')
  expect(await runGit(repository, ['cat-file', 'blob', blob])).toEqual({ code: 0, stdout: long, stderr: '' })
  const isAncestor = ['merge-base', '--is-ancestor', repository.ahead, repository.start]
  expect(await runGit(repository, isAncestor, { answers: [1] })).toEqual({ code: 1, stdout: '', stderr: '' })
})

test.each([3, 300])('%i files are staged under their own names, and no others', async (count) => {
  const repository = newRepository()
  const names = Array.from({ length: count }, (_, index) => `--file [${index}] 名字`)
  for (const name of [...names, 'other']) fs.writeFileSync(path.join(repository.root, name), name)
  const listed = await git(repository, ['ls-tree', '--name-only', await writeTree(repository, names)])
  expect(listed.split('\n')).toEqual(names.toSorted())
})

describe.skipIf(process.platform === 'win32')('its shell', () => {
  test('is replaced when it is ended in the middle of a request', async () => {
    const shells = new GitShells(process.env)
    const endOwnShell = ['-c', 'alias.end=!kill $(ps -o ppid= -p $PPID)', 'end']
    expect(await shells.run(endOwnShell)).toBeUndefined()
    expect(await shells.run(['--version'])).toMatchObject({ code: 0 })
  })

  test('tells when there is no git', async () => {
    expect(await new GitShells({ PATH: scratchFolder() }).run(['--version'])).toMatchObject({ code: 127 })
  })
})
