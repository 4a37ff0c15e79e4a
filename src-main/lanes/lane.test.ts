import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { newRepository } from '../../e2e/support/repository.ts'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { commitTree } from '../git/commits.ts'
import { rewriteAsCheckedOut } from '../git/conversions.ts'
import { writeTree } from '../git/worktree.ts'
import { Lane } from './lane.ts'

function put({ root }: Lane, files: Record<string, string>): void {
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true })
    fs.writeFileSync(path.join(root, file), text)
  }
}

/** A lane as a hand-in leaves it: its work is committed, and its HEAD has not moved. */
async function handedIn(files: Record<string, string>) {
  const repository = newRepository()
  const lane = await Lane.open(repository, path.join(scratchFolder(), 'lane-1'), repository.start)
  put(lane, files)
  const paths = (await lane.work()).changes.map((change) => change.path)
  return { ...repository, lane, work: await commitTree(lane, await writeTree(lane, paths), [repository.start], 'Work') }
}

test('a lane passes on at its own work, with nothing left to commit, and the user’s HEAD stays', async () => {
  const { lane, work, git, start } = await handedIn({ 'new.txt': 'new' })
  await lane.startAt(work, work)
  expect(await lane.work()).toEqual({ head: work, changes: [], ignored: [] })
  expect(git('rev-parse', 'HEAD', '--symbolic-full-name', 'HEAD').split('\n')).toEqual([start, 'refs/heads/main'])
})

test.each([{ 'new.txt': 'new' }, { '.gitignore': '*.log\n', 'uncovered.log': 'old' }])(
  'a lane that moves on from %o holds the new commit’s files alone',
  async (files) => {
    const { lane, work, ahead } = await handedIn(files)
    await lane.startAt(ahead, work)
    expect(fs.readdirSync(lane.root).toSorted()).toEqual(['.git', 'a.txt', 'b.txt'])
    expect(await lane.work()).toEqual({ head: ahead, changes: [], ignored: [] })
  },
)

test('a lane follows a submodule whose changes git is told to pass over, so the next commit does not undo one', async () => {
  const { git, ...repository } = newRepository()
  fs.writeFileSync(path.join(repository.root, '.gitmodules'), '[submodule "lib"]\npath = lib\nignore = all\n')
  git('add', '.gitmodules')
  const [before, after] = [repository.start, repository.ahead].map((pinned) => {
    git('update-index', '--add', '--cacheinfo', `160000,${pinned},lib`)
    return git('commit-tree', '-m', 'Pin', git('write-tree'))
  })
  const lane = await Lane.open(repository, path.join(scratchFolder(), 'lane-1'), before)
  await lane.startAt(after)
  expect(await writeTree(lane, [])).toBe(git('rev-parse', `${after}^{tree}`))
})

test.each([
  ['link', (place: string) => fs.symlinkSync('other', place)],
  ['file', (place: string) => fs.writeFileSync(place, 'file')],
])('a %s may take the place of a folder', async (_, make) => {
  const { lane, work, git } = await handedIn({ 'lib/x.txt': 'x', 'other/x.txt': 'other' })
  await lane.startAt(work, work)
  fs.rmSync(path.join(lane.root, 'lib'), { recursive: true })
  make(path.join(lane.root, 'lib'))

  expect(await lane.textOf('lib/x.txt')).toBeUndefined()
  const { tree } = await lane.snapshot()
  expect(git('ls-tree', '-r', '--name-only', tree)).toBe('lib\nother/x.txt')
  const paths = (await lane.work()).changes.map((change) => change.path)
  expect(await writeTree(lane, paths)).toBe(tree)
})

test('a lane is no longer prepared once what was installed there is deleted', async () => {
  const { lane, work } = await handedIn({ '.gitignore': 'deps\n*.log\n' })
  await lane.startAt(work, work)
  put(lane, { 'old.log': 'of a check' })
  const litter = await lane.beginPreparing()
  put(lane, { 'deps/one.js': '1' })
  await lane.notePrepared(['install'], work, litter)
  await lane.notePrepared(['install'], work, await lane.beginPreparing())
  fs.rmSync(path.join(lane.root, 'old.log'))
  put(lane, { 'deps/cache': 'used' })
  expect(await lane.isPreparedFor(['install'], work)).toBe(true)
  fs.rmSync(path.join(lane.root, 'deps'), { recursive: true })
  expect(await lane.isPreparedFor(['install'], work)).toBe(false)
})

test('staged files get the line endings of a checkout, and those that have them are not touched', async () => {
  const attributes = '*.bat text eol=crlf\n*.sh text eol=lf\n'
  const files = { 'bin/.gitattributes': attributes, 'bin/a.bat': 'a\n', 'bin/in/b.sh': 'b\r\n', 'bin/c.sh': 'c\n' }
  const { lane, work } = await handedIn(files)
  const writtenAt = () => fs.statSync(path.join(lane.root, 'bin/c.sh')).ctimeMs
  const before = writtenAt()

  await rewriteAsCheckedOut(lane, [...Object.keys(files), 'bin/deleted.sh'])
  expect([await lane.textOf('bin/a.bat'), await lane.textOf('bin/in/b.sh')]).toEqual(['a\r\n', 'b\n'])
  expect(writtenAt()).toBe(before)
  await lane.startAt(work, work)
  expect((await lane.work()).changes).toEqual([])
})

test('an edit is seen even where git is told to assume that nothing changes', async () => {
  const { git, ahead, ...repository } = newRepository()
  git('config', 'core.ignoreStat', 'true')
  const lane = await Lane.open(repository, path.join(scratchFolder(), 'lane-1'), ahead)
  put(lane, { 'a.txt': 'edited' })
  expect((await lane.work()).changes).toMatchObject([{ path: 'a.txt' }])
})
