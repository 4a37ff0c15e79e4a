import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { newRepository } from '../../e2e/support/repository.ts'
import { scratchFolder } from '../../e2e/support/scratch.ts'
import { commitTree } from '../git/commits.ts'
import { writeTree } from '../git/worktree.ts'
import { Lane } from './lane.ts'

/** A lane as a hand-in leaves it: its work is committed, and its HEAD has not moved. */
async function handedIn(files: Record<string, string>) {
  const repository = newRepository()
  const lane = await Lane.open(repository, path.join(scratchFolder(), 'lane-1'), repository.start)
  for (const [file, text] of Object.entries(files)) fs.writeFileSync(path.join(lane.root, file), text)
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
